//! Follows NML token by token. A missing `;` or bracket costs no more than the entry that lacks it.

use super::context::{defined_after, defined_as};
use super::{
    Block, Context, Definition, Kind, Mention, Outline, Plain, Role, is_word, is_word_byte, macro_parameters, word,
    word_around,
};
use crate::nml::syntax::lexer::{Token, tokens};
use crate::preprocess;
use crate::spec::{Feature, Scope};
use std::ops::Range;

/// Deeper blocks are passed over, so that looking through those that are open stays cheap.
const MAX_DEPTH: usize = 64;
/// No more parameters than this are told from other names.
const MAX_LOCALS: usize = 256;

type Lexeme = (Token, Range<usize>);

#[derive(Clone)]
pub struct Walker<'a> {
    text: &'a [u8],
    at: usize,
    previous: Lexeme,
    /// Never empty; the first is the text itself.
    blocks: Vec<Open>,
    /// Where the directive that is being read ends, and how many blocks were open before it.
    directive: Option<(usize, usize)>,
    /// The names of each `#for` whose `#endfor` is yet to come.
    loops: Vec<Vec<Range<usize>>>,
    outline: Outline,
    wants_mentions: bool,
}

#[derive(Clone, Default)]
struct Open {
    start: usize,
    context: Context,
    entry: Entry,
}

/// The statement or field that a block is in the middle of.
#[derive(Clone, Default)]
struct Entry {
    first: Option<Lexeme>,
    in_value: bool,
    feature: Option<Feature>,
    scope: Option<Scope>,
    /// An index into the outline's definitions.
    definition: Option<usize>,
    locals: Vec<Range<usize>>,
    calls: Vec<Call>,
    /// The last argument of its heading, which for a switch is the value.
    subject: Option<Range<usize>>,
    /// The last name, with its arguments if it has been called.
    operand: Option<Range<usize>>,
}

/// An open round or square bracket.
#[derive(Clone)]
pub struct Call {
    pub bracket: Lexeme,
    /// What stands before it: for `replace name(`, the keyword.
    pub head: Lexeme,
    pub argument: usize,
    /// The offset after the last comma.
    pub argument_start: usize,
}

impl<'a> Walker<'a> {
    pub fn new(text: &'a [u8], context: Context) -> Walker<'a> {
        Walker {
            text,
            at: 0,
            previous: (Token::Semicolon, 0..0),
            blocks: vec![Open { context, ..Open::default() }],
            directive: None,
            loops: Vec::new(),
            outline: Outline::default(),
            wants_mentions: true,
        }
    }

    /// The outline will have only definitions.
    pub fn without_mentions(self) -> Self {
        Walker { wants_mentions: false, ..self }
    }

    pub fn finish(mut self) -> Outline {
        self.advance(usize::MAX);
        self.outline
    }

    /// Takes the tokens that end at or before an offset, and gives the one that a cursor there is inside.
    pub fn advance(&mut self, limit: usize) -> Option<Lexeme> {
        loop {
            let next = self.token_at(self.at);
            let reached = next.as_ref().map_or(limit, |(_, range)| range.start.min(limit));
            if let Some((_, depth)) = self.directive.take_if(|&mut (end, _)| reached > end) {
                self.blocks.truncate(depth);
                self.previous.0 = Token::Semicolon;
            }
            let (token, range) = next.filter(|(_, range)| range.start < limit)?;
            let is_endless = match &self.text[range.clone()] {
                [b'"', ..] | [b'/', b'*', ..] => token == Token::Invalid,
                other => other.starts_with(b"//"),
            };
            if range.end > limit || range.end == limit && is_endless {
                return Some((token, range));
            }
            self.at = self.end_of_reference(&range).unwrap_or(range.end);
            self.take(token, range);
        }
    }

    /// The end of what a loop reads as one, such as `row.power` or `STR_##row.id`, if that starts with this token.
    /// In a directive, a `##` may be a macro's own, whose operands are mentions.
    fn end_of_reference(&self, token: &Range<usize>) -> Option<usize> {
        let is_pasted = self.directive.is_none() && self.text[token.end..].trim_ascii_start().starts_with(b"##");
        let rest = &self.text[token.start..];
        let length = match self.text[token.end..] {
            [b'.', b'.', ..] => return None,
            [b'.', ..] if self.directive.is_some() => token.len() + 1 + word_around(rest, token.len() + 1).len(),
            [b'.', ..] => preprocess::reference_length(rest),
            _ if is_pasted => preprocess::reference_length(rest),
            _ => return None,
        };
        (length > token.len() && (is_word_byte(rest[0]) || is_pasted)).then_some(token.start + length)
    }

    fn token_at(&self, at: usize) -> Option<Lexeme> {
        tokens(&self.text[at..]).next().map(|(token, range)| (token, at + range.start..at + range.end))
    }

    fn next_token(&self) -> Option<Token> {
        tokens(&self.text[self.at..]).map(|(token, _)| token).find(|token| !token.is_trivia())
    }

    fn block(&self) -> &Open {
        self.blocks.last().expect("the text itself stays open")
    }

    fn entry(&mut self) -> &mut Entry {
        &mut self.blocks.last_mut().expect("the text itself stays open").entry
    }

    /// With what the heading of the entry in progress has said.
    pub fn context(&self) -> Context {
        let Open { context, entry, .. } = self.block();
        Context {
            block: context.block,
            feature: entry.feature.or(context.feature),
            scope: entry.scope.or(context.scope),
        }
    }

    pub fn calls(&self) -> &[Call] {
        &self.block().entry.calls
    }

    /// The first token of the entry in progress.
    pub fn first(&self) -> Option<&Lexeme> {
        self.block().entry.first.as_ref()
    }

    pub fn locals(&self) -> impl Iterator<Item = &Range<usize>> {
        self.blocks.iter().rev().flat_map(|block| &block.entry.locals)
    }

    pub fn text(&self, range: &Range<usize>) -> &'a str {
        word(self.text, range)
    }

    /// The name of the statement that the walker is in.
    pub fn defining(&self) -> Option<&'a str> {
        let index = self.blocks.iter().rev().find_map(|block| block.entry.definition)?;
        Some(self.text(&self.outline.definitions[index].name))
    }

    /// The last argument in the heading of the innermost block.
    pub fn subject(&self) -> Option<&'a str> {
        Some(self.text(self.blocks.iter().nth_back(1)?.entry.subject.as_ref()?))
    }

    /// The left side, right after `==` or another comparison.
    pub fn compared(&self) -> Option<&'a str> {
        use Token::*;
        let is_comparison = matches!(self.previous.0, Equal | NotEqual | Less | AtMost | Greater | AtLeast);
        self.block().entry.operand.as_ref().filter(|_| is_comparison).map(|operand| self.text(operand))
    }

    /// Whether the entry's `:`, `=` or `return` has been passed.
    pub fn is_in_value(&self) -> bool {
        self.block().entry.in_value
    }

    /// Whether a name here would be the first of an element of a list.
    pub fn starts_element(&self) -> bool {
        matches!(self.previous.0, Token::OpenBracket | Token::Semicolon)
    }

    pub fn loop_names(&self) -> impl Iterator<Item = &'a str> {
        self.loops.iter().rev().take(MAX_DEPTH).flatten().map(|name| self.text(name))
    }

    pub fn is_in_directive(&self) -> bool {
        self.directive.is_some()
    }

    pub fn follows_operand(&self) -> bool {
        use Token::*;
        matches!(self.previous.0, Name | Integer | Float | Text | Unit | CloseParen | CloseBracket)
    }

    /// Whether a name at this offset would be the first of an entry, as it is after a use of a macro or a lost `;`.
    pub fn is_at_entry(&self, offset: usize) -> bool {
        let entry = &self.block().entry;
        let is_apart = || !entry.in_value || self.text[self.previous.1.end.min(offset)..offset].contains(&b'\n');
        entry.first.is_none() || entry.calls.is_empty() && self.follows_operand() && is_apart()
    }

    /// Whether a name here would be one that the author chooses.
    pub fn is_at_new_name(&self) -> bool {
        self.new_name_kind().is_some()
    }

    fn new_name_kind(&self) -> Option<Kind> {
        match self.calls() {
            [] => defined_after(self.previous.0),
            [call] if matches!(self.previous.0, Token::OpenParen | Token::Comma) => {
                defined_as(call.head.0, call.argument).filter(|_| self.context().block != Block::TownNames)
            }
            _ => None,
        }
    }

    fn take(&mut self, token: Token, range: Range<usize>) {
        use Token::*;
        // What a loop fills in is a name of which nothing is known here.
        let is_filled_in = self.at > range.end || self.loop_names().any(|name| name == self.text(&range));
        let (token, range) = if is_filled_in { (Name, range.start..self.at) } else { (token, range) };
        let plain = match token {
            Name if is_filled_in => Some(Plain::LoopValue),
            Comment | LineMarker => Some(Plain::Comment),
            Integer | Float => Some(Plain::Number),
            Text => Some(Plain::Text),
            Unit => Some(Plain::Unit),
            _ => token.is_keyword().then_some(Plain::Keyword),
        };
        // A macro's parameter may be spelled like a keyword or a unit.
        let is_local = || self.locals().any(|local| self.text[local.clone()] == self.text[range.clone()]);
        let token = if self.directive.is_some() && is_word(token) && is_local() { Name } else { token };
        if let Some(plain) = plain.filter(|_| self.wants_mentions && (token != Name || is_filled_in)) {
            self.outline.plain.push((plain, range.clone()));
        }
        if token == NfoBlock && self.wants_mentions {
            self.outline.plain.push((Plain::Keyword, range.start..range.start + "nfo".len()));
        }
        if token == Invalid && self.text[range.start] == b'#' && self.directive.is_none() {
            return self.open_directive(range.start);
        } else if token.is_trivia() || token == Invalid {
            return;
        }

        let block = self.block().context.block;
        let is_first = match token {
            _ if block.starts_entry(token) => {
                self.close_unfinished(token);
                true
            }
            Name => self.is_at_entry(range.start),
            _ => self.first().is_none(),
        };
        if is_first && token != CloseBrace {
            *self.entry() = Entry { first: Some((token, range.clone())), ..Entry::default() };
        }
        if let Some(definition) = self.block().entry.definition {
            self.outline.definitions[definition].extent.end = range.end;
        }
        let in_list = self.calls().last().is_some_and(|call| call.bracket.0 == OpenBracket);
        match token {
            Name if is_filled_in => self.entry().operand = None,
            Name => {
                self.name(range.clone(), is_first);
                self.entry().operand = Some(range.clone());
            }
            Integer => self.entry().operand = None,
            Produce => self.entry().scope = Some(Scope::Industries),
            OpenParen | OpenBracket => {
                let keyword = self.first().filter(|first| defined_after(first.0).is_some() && first.0 != Const);
                let head = keyword.filter(|_| self.calls().is_empty()).unwrap_or(&self.previous).clone();
                self.entry().calls.push(Call {
                    bracket: (token, range.clone()),
                    head,
                    argument: 0,
                    argument_start: range.end,
                });
            }
            CloseParen | CloseBracket => {
                let entry = self.entry();
                let call = entry.calls.pop();
                if let Some(Call { head, bracket, argument_start, .. }) = &call {
                    entry.subject = Some(*argument_start..range.start);
                    entry.operand = Some(if head.0 == Name { head.1.start } else { bracket.1.start }..range.end);
                }
                self.fold(call.map(|call| call.bracket.1.start..range.end));
            }
            Comma if matches!(block, Block::Table(_)) && !in_list => *self.entry() = Entry::default(),
            Comma => self
                .entry()
                .calls
                .last_mut()
                .into_iter()
                .for_each(|call| (call.argument, call.argument_start) = (call.argument + 1, range.end)),
            Colon | Assign | Return if self.calls().is_empty() => self.entry().in_value = true,
            Semicolon if in_list && self.first().is_some_and(|first| first.0 == Produce) => {}
            Semicolon | NfoBlock => *self.entry() = Entry::default(),
            OpenBrace if self.blocks.len() < MAX_DEPTH => {
                let context = Context { block: block.inner(self.first().map(|first| first.0)), ..self.context() };
                let own_scope = context.feature.filter(|_| context.block == Block::Callbacks).map(Feature::info);
                let context = Context { scope: own_scope.map_or(context.scope, |info| info.own_scope), ..context };
                self.blocks.push(Open { start: range.start, context, entry: Entry::default() });
            }
            CloseBrace => {
                if self.blocks.len() > self.floor() {
                    let closed = self.blocks.pop();
                    self.fold(closed.map(|closed| closed.start..range.end));
                }
                if let Some(definition) = std::mem::take(self.entry()).definition {
                    self.outline.definitions[definition].extent.end = range.end;
                }
            }
            _ => {}
        }
        self.previous = (token, range);
    }

    fn fold(&mut self, brackets: Option<Range<usize>>) {
        self.outline.brackets.extend(brackets.filter(|_| self.wants_mentions));
    }

    /// How many blocks no brace can close.
    fn floor(&self) -> usize {
        self.directive.map_or(1, |(_, depth)| depth + 2).min(self.blocks.len())
    }

    /// A statement shows that the blocks which cannot hold it lack their `}`.
    fn close_unfinished(&mut self, keyword: Token) {
        let is_statement = !matches!(keyword, Token::Param | Token::RecolourSprite);
        let is_outermost = matches!(keyword, Token::Item | Token::Switch | Token::RandomSwitch | Token::SpriteSet);
        let cannot_hold = |block: Block| !block.holds_statements() || is_outermost && block == Block::Item;
        while is_statement && self.blocks.len() > self.floor() && cannot_hold(self.block().context.block) {
            self.blocks.pop();
        }
    }

    fn open_directive(&mut self, hash: usize) {
        let end = hash + preprocess::logical_line_length(&self.text[hash..]);
        self.directive = Some((end, self.blocks.len()));
        let context = Context { block: Block::Macro, ..self.context() };
        // The first of these holds a macro's parameters, which outlive each statement of its body.
        self.blocks.push(Open { start: hash, context, entry: Entry::default() });
        self.previous = (Token::Semicolon, hash..hash + 1);
        let Some((_, directive)) = self.token_at(self.at).filter(|(_, range)| range.end <= end) else { return };
        self.at = directive.end;
        self.outline.plain.extend(self.wants_mentions.then_some((Plain::Keyword, hash..directive.end)));
        match (word(self.text, &directive), self.token_at(self.at)) {
            ("define", Some((Token::Name, name))) if name.end <= end => {
                let placed = |parameter: Range<usize>| name.end + parameter.start..name.end + parameter.end;
                let parameters = macro_parameters(&self.text[name.end..end]).map(placed).collect();
                let definition =
                    Definition { parameters, ..Definition::new(Kind::Macro, name.clone(), name.start..end) };
                self.mention(name.clone(), Role::Defines(Kind::Macro));
                definition.parameters.iter().for_each(|local| self.mention(local.clone(), Role::Local(local.start)));
                let list = Some(&self.text[name.end..end]).filter(|rest| rest.starts_with(b"("));
                let last = definition.parameters.last().map_or(name.end, |last| last.end);
                let close = list.and_then(|_| memchr::memchr(b')', &self.text[last..end]));
                self.at = close.map_or(last, |close| last + close + 1);
                self.entry().locals = definition.parameters.iter().take(MAX_LOCALS).cloned().collect();
                self.outline.definitions.push(definition);
            }
            ("for", _) => self.open_loop(end),
            ("endfor", _) => _ = self.loops.pop(),
            ("error" | "warning" | "pragma", _) => self.at = end,
            _ => {}
        }
        self.blocks.push(Open { start: hash, context, entry: Entry::default() });
    }

    /// Reads `place, row in`, in a line that ends at `end`.
    fn open_loop(&mut self, end: usize) {
        let heading = std::iter::successors(self.token_at(self.at), |(_, last)| self.token_at(last.end)).take(4);
        let words: Vec<_> =
            heading.filter(|(token, range)| is_word(*token) && range.end <= end).map(|(_, range)| range).collect();
        let (names, rest) =
            words.split_at(words.iter().position(|word| self.text(word) == "in").unwrap_or(words.len()));
        self.at = rest.first().map_or(end, |keyword| keyword.end);
        if self.wants_mentions {
            self.outline.plain.extend(names.iter().map(|name| (Plain::LoopValue, name.clone())));
            self.outline.plain.extend(rest.first().map(|keyword| (Plain::Keyword, keyword.clone())));
        }
        self.loops.push(names.to_vec());
    }

    fn mention(&mut self, range: Range<usize>, role: Role) {
        if self.wants_mentions {
            self.outline.mentions.push(Mention { range, role, context: self.context() });
        }
    }

    fn name(&mut self, range: Range<usize>, is_first: bool) {
        let spelling = word(self.text, &range);
        let (block, next) = (self.block().context.block, self.next_token());
        let call = self.calls().last().map(|call| (call.head.0, call.argument));
        let heading = call.filter(|_| self.calls().len() == 1);
        let is_whole_argument = matches!(self.previous.0, Token::OpenParen | Token::Comma);
        match heading {
            Some((Token::Item | Token::Switch | Token::RandomSwitch, 0)) => {
                self.entry().feature = Feature::ALL.into_iter().find(|feature| feature.info().name == spelling);
            }
            Some((Token::Switch | Token::RandomSwitch, 1)) if is_whole_argument => {
                let info = self.entry().feature.map(Feature::info);
                self.entry().scope =
                    info.and_then(|info| if spelling == "PARENT" { info.parent_scope } else { info.own_scope });
            }
            _ => {}
        }

        let local = self.locals().find(|local| word(self.text, local) == spelling).map(|local| local.start);
        let declares = match heading {
            Some((Token::Template | Token::SpriteLayout, _)) => true,
            Some((Token::Switch, 3..)) => is_whole_argument && next == Some(Token::Comma),
            _ => false,
        };
        let is_pasted = self.directive.is_some()
            && (self.text[..range.start].trim_ascii_end().ends_with(b"##")
                || self.text[range.end..].trim_ascii_start().starts_with(b"##"));
        let kind = match (block, next) {
            _ if !is_first => self.new_name_kind().filter(|_| call.is_none() || next != Some(Token::OpenParen)),
            (Block::Table(table), _) if next != Some(Token::OpenParen) => Some(Kind::Label(table)),
            (Block::Sprites, Some(Token::Colon)) => Some(Kind::SpriteLabel),
            (Block::Parameter, Some(Token::OpenBrace)) => Some(Kind::Setting),
            (_, Some(Token::Assign)) => Some(Kind::Parameter),
            _ => None,
        };
        let is_key =
            is_first && (next == Some(Token::Colon) || block.has_only_keys() && next != Some(Token::OpenParen));
        let is_fixed_key = is_key && self.directive.is_none() && !matches!(block, Block::Switch | Block::RandomSwitch);
        let role = match (local, kind) {
            (Some(declared), _) if !is_fixed_key => Role::Local(declared),
            _ if is_pasted => return,
            _ if declares => {
                if let Some(definition) = self.block().entry.definition {
                    self.outline.definitions[definition].parameters.push(range.clone());
                }
                let locals = &mut self.entry().locals;
                locals.extend((locals.len() < MAX_LOCALS).then(|| range.clone()));
                Role::Local(range.start)
            }
            (_, Some(kind)) => {
                let extent = self.first().map_or(range.start, |first| first.1.start)..range.end;
                self.entry().definition = Some(self.outline.definitions.len());
                let feature = self.block().entry.feature;
                self.outline.definitions.push(Definition { feature, ..Definition::new(kind, range.clone(), extent) });
                Role::Defines(kind)
            }
            _ if is_key => Role::Key,
            _ if next == Some(Token::OpenParen) => Role::Called,
            _ if call == Some((Token::String, 0)) => Role::String,
            _ => Role::Value,
        };
        self.mention(range, role);
    }
}
