//! `#define`: reads a macro's parameters and body.

use super::Definition;
use super::preprocessor::Preprocessor;
use super::text::Meaning;
use super::token::{Kind, Token};
use crate::diagnostics::Severity;
use crate::source::{Id, List, Span};

#[derive(Clone, Copy)]
pub struct Macro {
    pub definition: Definition,
    /// How many there are; none for a macro without parentheses.
    pub parameters: Option<usize>,
    /// The last parameter takes all further arguments.
    pub variadic: bool,
    pub body: List<Token>,
    /// The tokens in the body, those of its stretches included.
    pub size: usize,
}

/// What is wrong with a definition.
type Fault = (Span, &'static str);

impl Preprocessor<'_> {
    /// Takes `NAME=VALUE` as the line `#define NAME VALUE`, in a file of its own so that it has a place.
    pub fn define_from_option(&mut self, option: &str) {
        let (name, value) = option.split_once('=').unwrap_or((option, "1"));
        match self.sources.add("<command line>", format!("{name} {value}").into_bytes()) {
            Ok(file) => {
                self.cursor = self.text.load(&self.sources[file]);
                self.define();
            }
            Err(error) => drop(self.error("limit", Span::NONE, error.to_string())),
        }
    }

    /// Reads from the macro's name through the end of the line.
    pub fn define(&mut self) {
        let Some(name) = self.macro_name() else { return };
        let mut token = self.lex();
        let mut defined = Macro {
            definition: Definition { name: name.source, whole: name.source },
            parameters: None,
            variadic: false,
            body: List::EMPTY,
            size: 0,
        };
        let first_parameter = self.scratch.len();
        let mut result = Ok(());
        if token.kind == Kind::Open && !token.space {
            result = self.parameters(&mut defined, &mut token);
            defined.parameters = Some(self.scratch.len() - first_parameter);
        }
        let result = result.and_then(|()| self.body(&mut defined, &mut token));
        for parameter in self.scratch.drain(first_parameter..) {
            self.text.symbols[parameter.value as usize].parameter = None;
        }
        if let Err((span, message)) = result {
            self.error("bad-macro", span, message);
            return self.pass_line(token);
        }
        let meaning = Meaning::Macro(self.macros.len() as u32);
        if let Meaning::Macro(earlier) = std::mem::replace(&mut self.text.symbols[name.value as usize].meaning, meaning)
            && let earlier = self.macros[earlier as usize]
            // A loop defines its macros anew in each round.
            && !(self.loops.is_open() && !name.made && earlier.definition.name == name.source)
            && !self.are_alike(&earlier, &defined)
        {
            let message = format!("the macro `{}` is defined again, differently", self.text.shown(&name));
            let warning = self.report(Severity::Warning, "redefined-macro", name.source, message);
            warning.related(earlier.definition.name, "defined here before").note("if you want that, `#undef` it first");
        }
        self.macros.push(defined);
    }

    /// The name that a directive is about. Without one, the line is reported and passed.
    pub fn macro_name(&mut self) -> Option<Token> {
        let mut name = self.lex();
        if name.kind != Kind::Name || self.text.of(&name) == b"defined" {
            self.error("bad-directive", name.source, "the name of a macro is needed here");
            self.pass_line(name);
            return None;
        }
        self.text.intern(&mut name);
        Some(name)
    }

    /// Puts the parameters on the scratch stack, and leaves `token` at the first one of the body.
    fn parameters(&mut self, defined: &mut Macro, token: &mut Token) -> Result<(), Fault> {
        *token = self.lex();
        let mut count = 0;
        while count > 0 || token.kind != Kind::Close {
            let mut name = *token;
            if token.kind == Kind::Name {
                *token = self.lex();
            } else if self.text.of(token) == b"..." {
                name = self.text.make(Kind::Name, b"__VA_ARGS__", name);
            } else {
                return Err((token.source, "the name of a parameter is needed here"));
            }
            if self.text.of(token) == b"..." {
                defined.variadic = true;
                *token = self.lex();
            }
            let index =
                u16::try_from(count).map_err(|_| (name.source, "a macro can have at most 65,536 parameters"))?;
            if self.text.intern(&mut name).parameter.replace(index).is_some() {
                return Err((name.source, "another parameter has this name"));
            }
            self.scratch.push(name);
            count += 1;
            match token.kind {
                Kind::Close => break,
                Kind::Comma if !defined.variadic => *token = self.lex(),
                _ if defined.variadic => return Err((token.source, "a `)` must follow the `...`")),
                _ => return Err((token.source, "a `,` or a `)` is needed here")),
            }
        }
        defined.definition.whole.end = token.source.end;
        *token = self.lex();
        Ok(())
    }

    fn body(&mut self, defined: &mut Macro, token: &mut Token) -> Result<(), Fault> {
        const LOOSE_PASTE: &str = "`##` needs something on each side to join";
        let start = self.bodies.len();
        // The `##` that awaits its right side.
        let mut paste = None;
        // Where the open `__VA_OPT__` stands in `bodies`, and how many parentheses are open in it.
        let mut optional: Option<(usize, usize)> = None;
        token.space = false;
        while !token.ends_line() {
            let mut item = Token { joined: paste.is_some(), ..*token };
            match (token.kind, &mut optional) {
                (Kind::Paste, open) if self.bodies.len() == open.map_or(start, |(at, _)| at + 1) => {
                    return Err((token.source, LOOSE_PASTE));
                }
                (Kind::Name, None) if defined.variadic && self.text.of(token) == b"__VA_OPT__" => {
                    *token = self.lex();
                    if token.kind != Kind::Open {
                        return Err((item.source, "a `(` must follow `__VA_OPT__`"));
                    }
                    item.kind = Kind::Optional;
                    optional = Some((self.bodies.len(), 0));
                }
                (Kind::Name, _) => {
                    if let Some(index) = self.text.intern(&mut item).parameter {
                        (item.kind, item.value) = (Kind::Parameter, index.into());
                    }
                }
                (Kind::Hash, _) if defined.parameters.is_some() => {
                    *token = self.lex();
                    let index = (token.kind == Kind::Name).then(|| self.text.intern(token).parameter).flatten();
                    item.value = index.ok_or((item.source, "the name of a parameter must follow `#`"))?.into();
                    (item.kind, item.source) = (Kind::Quoted, item.source.to(token.source));
                }
                (Kind::Open, Some((_, open))) => *open += 1,
                (Kind::Close, Some((at, 0))) => {
                    paste.map_or(Ok(()), |span| Err((span, LOOSE_PASTE)))?;
                    let inner = self.bodies.len() - *at - 1;
                    self.bodies[Id::new(*at)].value = inner as u32;
                    optional = None;
                    item.kind = Kind::End;
                }
                (Kind::Close, Some((_, open))) => *open -= 1,
                _ => {}
            }
            paste = (item.kind == Kind::Paste).then_some(item.source);
            match item.kind {
                Kind::End => {}
                Kind::Paste => self.detach_operand(),
                Kind::Parameter | Kind::Quoted => drop(self.bodies.push(item)),
                _ if item.joined || optional.is_some() || self.is_value(&item) => drop(self.bodies.push(item)),
                _ => self.push_plain(item, start),
            }
            defined.size += 1;
            defined.definition.whole.end = if token.made { self.site_in_file(token) } else { token.source }.end;
            *token = self.lex();
        }
        defined.body = self.bodies.since(start);
        match (paste, optional) {
            (Some(span), _) => Err((span, LOOSE_PASTE)),
            (_, Some((at, _))) => {
                Err((self.bodies[Id::new(at)].source, "the `(` of this `__VA_OPT__` is never closed"))
            }
            _ => Ok(()),
        }
    }

    fn push_plain(&mut self, token: Token, body_start: usize) {
        let start = self.plain.len() as u32;
        self.plain.push(token);
        let is_first = self.bodies.len() == body_start;
        match self.bodies.last_mut() {
            Some(last) if last.kind == Kind::Stretch && !is_first => last.end += 1,
            _ => drop(self.bodies.push(Token { kind: Kind::Stretch, start, end: start + 1, ..token })),
        }
    }

    /// Takes the left side of a `##` out of its stretch.
    fn detach_operand(&mut self) {
        if let Some(stretch) = self.bodies.last_mut().filter(|last| last.kind == Kind::Stretch)
            && let Some(operand) = self.plain.pop()
        {
            stretch.end -= 1;
            if stretch.range().is_empty() {
                *stretch = operand;
            } else {
                self.bodies.push(operand);
            }
        }
    }

    fn are_alike(&self, one: &Macro, other: &Macro) -> bool {
        let essence = |token: &Token| (token.kind, token.space, token.joined, token.value, self.text.of(token));
        let spelled = |defined: &Macro| {
            let items = self.bodies[defined.body].iter();
            let tokens = items.flat_map(|item| match item.kind {
                Kind::Stretch => &self.plain[item.range()],
                _ => std::slice::from_ref(item),
            });
            tokens.map(essence)
        };
        (one.parameters, one.variadic) == (other.parameters, other.variadic) && spelled(one).eq(spelled(other))
    }
}
