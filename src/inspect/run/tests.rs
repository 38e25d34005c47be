//! Runs tests of behaviour.

use super::choices::{Choices, Game};
use super::coverage::Coverage;
use super::expectation::{Expected, Mismatch};
use super::items::Found;
use super::scene::Staging;
use super::{File, Understood, climate_named, language_named};
use crate::diagnostics::Diagnostics;
use crate::grf::read::Grf;
use crate::inspect::render::{Picture, Renderer, View};
use crate::source::Span;
use crate::spec::Version;
use indexmap::IndexMap;

/// Something that a test file says, and where.
#[derive(Clone, Debug, Default)]
pub struct Placed<T> {
    pub value: T,
    pub span: Span,
}

#[derive(Clone, Debug, Default)]
pub struct Test {
    pub name: Placed<String>,
    /// Without one, it is about the NewGRF as a whole.
    pub item: Option<Placed<String>>,
    pub climate: Option<Placed<String>>,
    pub year: Option<Placed<i64>>,
    pub release: Option<Version>,
    pub parameters: Option<Vec<u32>>,
    pub settings: Vec<Placed<(String, String)>>,
    /// The files to load after the target, as places in the tester's list.
    pub with: Vec<usize>,
    pub set: Vec<Placed<(String, String)>>,
    pub consist: Vec<Placed<String>>,
    pub position: Option<usize>,
    pub cargo: Option<Placed<String>>,
    pub is_offered: bool,
    pub is_loading: bool,
    pub language: Option<Placed<String>>,
    /// They are asked in this order, and what one stores the next can read.
    pub expect: Vec<Placed<(String, Expected)>>,
    pub picture: Option<Placed<Shot>>,
}

/// A picture that a test keeps.
#[derive(Clone, Debug, Default)]
pub struct Shot {
    /// Of its file, without the ending.
    pub name: String,
    pub pose: Option<String>,
    pub view: View,
}

pub struct Tester<'a> {
    /// The target comes first.
    pub files: &'a [File<'a>],
    /// The same files, with their pictures.
    pub grfs: &'a [Grf<'a>],
    /// Holds a picture against the stored one of this name. Its `Err` says what is wrong, and then what to do.
    pub check_picture: &'a dyn Fn(&str, &Picture) -> Understood<()>,
    pub release: Option<Version>,
    pub coverage: Option<Coverage>,
    pub diagnostics: Diagnostics,
}

/// A sentence about something that a test has got wrong, and its place.
type Mistake = (Span, String);

fn at<T>(span: Span, result: Understood<T>) -> Result<T, Mistake> {
    result.map_err(|message| (span, message))
}

impl Tester<'_> {
    /// Gives the number of tests that pass. Tests with the same choices share one game.
    pub fn run(&mut self, tests: &[Test]) -> usize {
        let mut games = IndexMap::<Choices, Vec<&Test>>::new();
        for test in tests {
            match self.choices(test) {
                Ok(choices) => games.entry(choices).or_default().push(test),
                Err(mistake) => self.report(mistake),
            }
        }
        let mut passed = 0;
        for (choices, tests) in games {
            match choices.start(self.files) {
                Ok(game) => {
                    self.coverage.iter_mut().for_each(|coverage| coverage.add_ranges(&game));
                    passed += tests.into_iter().filter(|test| self.passes(&game, test)).count();
                }
                Err(message) => self.report((tests[0].name.span, message)),
            }
        }
        self.diagnostics.0.sort_by_key(|said| said.primary.span);
        passed
    }

    fn report(&mut self, (span, message): Mistake) {
        self.diagnostics.error("faulty-test", span, message);
    }

    fn choices(&self, test: &Test) -> Result<Choices, Mistake> {
        let mut choices = Choices::new(self.files, 0);
        choices.listed = [&[0], &test.with[..]].concat();
        choices.setup.release = test.release.or(self.release).unwrap_or(choices.setup.release);
        if let Some(climate) = &test.climate {
            choices.setup.climate = at(climate.span, climate_named(&climate.value))?;
        }
        test.year.iter().try_for_each(|year| at(year.span, choices.start_in(year.value)))?;
        test.parameters.iter().for_each(|parameters| choices.parameters[0].clone_from(parameters));
        let also_settings = test.set.iter().filter(|set| self.files[0].means_setting(&set.value.0));
        for Placed { value: (name, value), span } in test.settings.iter().chain(also_settings) {
            at(*span, choices.choose(self.files, name, value))?;
        }
        Ok(choices)
    }

    fn passes(&mut self, game: &Game, test: &Test) -> bool {
        let before = self.diagnostics.0.len();
        if let Err(mistake) = self.check(game, test) {
            self.report(mistake);
        }
        self.diagnostics.0.len() == before
    }

    fn check(&mut self, game: &Game, test: &Test) -> Result<(), Mistake> {
        let Some(item) = &test.item else {
            for expectation in &test.expect {
                let mismatch = at(expectation.span, game.expect(&expectation.value.0, &expectation.value.1))?;
                mismatch.into_iter().for_each(|mismatch| self.fail(test, expectation, mismatch));
            }
            return Ok(());
        };
        let item = match at(item.span, game.find(&item.value))? {
            Found::Item(item) => item,
            Found::Absent(reason) => {
                if let Some(shot) = &test.picture {
                    self.fail_picture(test, shot, &format!("it cannot be drawn: {reason}"));
                }
                for expectation in test.expect.iter().filter(|expect| {
                    !matches!((&*expect.value.0, &expect.value.1), ("exists" | "on_sale", Expected::Bool(false)))
                }) {
                    self.fail(
                        test,
                        expectation,
                        Mismatch { found: format!("cannot be asked: {reason}"), way: String::new() },
                    );
                }
                return Ok(());
            }
        };
        let mut staging = Staging::new(game, item);
        (staging.is_offered, staging.position) = (test.is_offered, test.position);
        staging.stand_at_station(test.is_loading);
        if let Some(language) = &test.language {
            staging.language = at(language.span, language_named(&language.value))?;
        }
        test.cargo.iter().try_for_each(|cargo| at(cargo.span, staging.choose_cargo(&cargo.value)))?;
        test.consist.iter().try_for_each(|unit| at(unit.span, staging.attach(&unit.value)))?;
        for Placed { value: (name, value), span } in
            test.set.iter().filter(|set| !self.files[0].means_setting(&set.value.0))
        {
            at(*span, if test.picture.is_some() { staging.set_drawn(name, value) } else { staging.set(name, value) })?;
        }
        if let Some(shot) = &test.picture {
            let picture = at(shot.span, self.picture(test, &staging, &shot.value))?;
            self.coverage.iter_mut().for_each(|coverage| coverage.add_trace(game, &picture.trace));
            if let Err(fault) = (self.check_picture)(&shot.value.name, &picture) {
                self.fail_picture(test, shot, &fault);
            }
        }
        let mut scene = at(test.name.span, staging.scene())?;
        for expectation in &test.expect {
            let mismatch = match &expectation.value {
                (name, exists) if name == "exists" => {
                    (*exists != true).then(|| Mismatch { found: "= true".to_owned(), way: String::new() })
                }
                (name, expected) => at(expectation.span, scene.expect(name, expected))?,
            };
            mismatch.into_iter().for_each(|mismatch| self.fail(test, expectation, mismatch));
        }
        self.coverage
            .iter_mut()
            .for_each(|coverage| coverage.add_trace(game, scene.runner.trace.as_deref().unwrap_or_default()));
        Ok(())
    }

    /// It has only the NewGRFs' own sprites, so that it is the same with every base set and in every release of grfc.
    fn picture(&self, test: &Test, staging: &Staging, shot: &Shot) -> Understood<Picture> {
        let grfs: Vec<&Grf> = [&0].into_iter().chain(&test.with).map(|&index| &self.grfs[index]).collect();
        let renderer = Renderer::new(staging.game, &grfs, None)?;
        let pose = shot.pose.as_deref().map(|name| renderer.pose_named(staging.item, Some(name))).transpose()?;
        renderer
            .picture(staging, &View { pose, is_bare: true, is_traced: self.coverage.is_some(), ..shot.view.clone() })
    }

    fn fail_picture(&mut self, test: &Test, shot: &Placed<Shot>, fault: &str) {
        let mut lines = fault.lines();
        let message = format!("{}: {}", test.name.value, lines.next().unwrap_or_default());
        let said = self.diagnostics.error("test-failed", shot.span, message);
        lines.for_each(|line| _ = said.note(line));
    }

    fn fail(&mut self, test: &Test, expectation: &Placed<(String, Expected)>, Mismatch { found, way }: Mismatch) {
        let (name, expected) = &expectation.value;
        let said =
            self.diagnostics.error("test-failed", expectation.span, format!("{}: {name} {found}", test.name.value));
        said.label(format!("expected {expected}"));
        if !way.is_empty() {
            said.note(format!("the game goes this way:\n{}", way.trim_end()));
        }
    }
}
