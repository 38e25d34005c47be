//! What goes with an installation: the old tools' names, shell completions and manual pages.

use super::output::{self, Outputs, Replacing};
use super::{Failure, OLD_TOOLS, Outcome, report};
use crate::source::Shown;
use clap::CommandFactory;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

#[derive(clap::Args)]
pub struct LinksArguments {
    /// Where to make the links: a folder that comes before the old tools in PATH
    folder: PathBuf,
    /// Replace existing files that have the same names
    #[arg(long)]
    force: bool,
}

#[derive(clap::Args)]
pub struct CompletionsArguments {
    shell: clap_complete::Shell,
}

#[derive(clap::Args)]
pub struct ManArguments {
    /// Write a page for each command into this folder, in place of printing the main one
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

#[cfg(unix)]
fn link(program: &Path, name: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(program, name)
}

/// Windows lets only an administrator make a symbolic link.
#[cfg(not(unix))]
fn link(program: &Path, name: &Path) -> io::Result<()> {
    fs::copy(program, name).map(drop)
}

pub fn links(arguments: LinksArguments) -> Outcome {
    let program = env::current_exe().map_err(|error| format!("cannot tell where grfc is: {error}"))?;
    let names = OLD_TOOLS.map(|tool| arguments.folder.join(format!("{tool}{}", env::consts::EXE_SUFFIX)));
    // Where the names are copies, one with the same bytes is as good as a link.
    let is_copy = |name: &Path| !cfg!(unix) && output::same_contents(name, &program);
    let missing: Vec<_> = names.iter().filter(|name| !output::is_same_file(name, &program) && !is_copy(name)).collect();
    let exists = |name: &Path| name.symlink_metadata().is_ok();
    if let Some(taken) = missing.iter().find(|name| exists(name) && !arguments.force) {
        let taken = taken.shown();
        return Err(Failure::Error(format!("{taken} exists; name another folder, or replace it with `--force`")));
    }
    output::make_folder_for(&names[0])?;
    for name in missing {
        let cleared = if exists(name) { fs::remove_file(name) } else { Ok(()) };
        cleared
            .and_then(|()| link(&program, name))
            .map_err(|error| format!("cannot make {}: {error}", name.shown()))?;
    }
    let folder = arguments.folder.shown();
    report::to_stderr(format!("{folder} has {}\n", OLD_TOOLS.join(", ")).as_bytes());
    Ok(())
}

pub fn completions(arguments: CompletionsArguments) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut super::Arguments::command(), "grfc", &mut script);
    report::to_stdout(&script)
}

pub fn man(arguments: ManArguments) -> Outcome {
    let mut program = super::Arguments::command().disable_help_subcommand(true);
    program.build();
    let Some(folder) = arguments.output else {
        let mut page = Vec::new();
        clap_mangen::Man::new(program).render(&mut page).expect("a Vec takes all that is written");
        return report::to_stdout(&page);
    };
    let (outputs, mut commands) = (Outputs::default(), vec![program]);
    while let Some(command) = commands.pop() {
        commands.extend(command.get_subcommands().cloned());
        let page = clap_mangen::Man::new(command);
        let path = folder.join(page.get_filename());
        output::make_folder_for(&path)?;
        outputs.add(&path, Replacing::Anything, 0, |out| page.render(out))?;
    }
    outputs.commit()
}
