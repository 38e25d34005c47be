//! Works out what an expression stands for, and holds that against what its place or its operator takes.

use super::names::{Entry, Names};
use super::{Fault, Found, Mismatch};
use crate::lint::Subject;
use crate::nml::syntax::Symbol;
use crate::nml::syntax::tree::{ExprId, ExprKind, Infix, Prefix, Tree};
use crate::nml::with_stack;
use crate::spec::{Builtin, Family, Scope, Sort, Usage};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::RangeInclusive;

/// As days, these lie in the years 2 to 8, which nobody means.
const YEARS: RangeInclusive<i32> = 1000..=3000;
pub const FIRST_DAY: (u8, u8) = (1, 1);
pub const LAST_DAY: (u8, u8) = (12, 31);

/// What a place takes.
#[derive(Clone, Copy)]
pub struct Due {
    /// `None` is a plain number, which no built-in constant names.
    pub sort: Option<Sort>,
    /// A mask is compared here, so the author may have meant one bit of it or all of it.
    pub is_compared: bool,
    /// The day that a bare year means here, if that is clear.
    pub day: Option<(u8, u8)>,
}

impl Due {
    pub fn of(sort: impl Into<Option<Sort>>) -> Due {
        Due { sort: sort.into(), is_compared: false, day: Some(FIRST_DAY) }
    }
}

pub struct Reader<'a> {
    tree: &'a Tree,
    pub names: Names,
    pub scope: Option<Scope>,
    /// The parameters of the block at hand, which hide all other names.
    pub locals: &'a [ExprId],
    pub mismatches: Vec<Mismatch>,
    /// What the expressions that have been read stand for, as far as that is known.
    found: FxHashMap<ExprId, Found>,
    /// One fault is enough for an expression.
    reported: FxHashSet<ExprId>,
    hidden: FxHashSet<Symbol>,
}

impl<'a> Reader<'a> {
    pub fn new(subject: &Subject<'a>) -> Self {
        let (mismatches, found, reported, hidden) = Default::default();
        let names = Names::new(subject);
        Reader { tree: subject.tree, names, scope: None, locals: &[], mismatches, found, reported, hidden }
    }

    fn report(&mut self, expr: ExprId, fault: Fault) {
        if self.reported.insert(expr) {
            self.mismatches.push(Mismatch { expr, fault });
        }
    }

    fn is_local(&self, symbol: Symbol) -> bool {
        self.locals.iter().any(|&local| self.tree.name(local).is_some_and(|name| name.symbol == symbol))
    }

    /// The entry of a name that nothing hides here.
    fn entry(&self, symbol: Symbol) -> Option<&Entry> {
        self.names.get(symbol).filter(|_| !self.is_local(symbol) && self.names.variable(self.scope, symbol).is_none())
    }

    /// Checks the operators and calls within an expression, and gives what it stands for.
    #[inline]
    pub fn read(&mut self, expr: ExprId) -> Option<Found> {
        let found = match self.tree.exprs[expr].kind {
            ExprKind::Integer(_) => return None,
            ExprKind::Name(symbol) => self.name(expr, symbol),
            kind => with_stack(|| self.compound(expr, kind)),
        }?;
        self.found.insert(expr, found);
        Some(found)
    }

    fn name(&mut self, expr: ExprId, symbol: Symbol) -> Option<Found> {
        if self.is_local(symbol) {
            return None;
        }
        let entry = self.names.get(symbol);
        let Some(variable) = self.names.variable(self.scope, symbol) else { return entry?.found };
        if let Some(definition) = entry.and_then(|entry| entry.definition).filter(|_| self.hidden.insert(symbol)) {
            self.report(expr, Fault::Hidden { definition });
        }
        Some(Found { sort: variable.sort?, constant: None })
    }

    fn compound(&mut self, expr: ExprId, kind: ExprKind) -> Option<Found> {
        match kind {
            ExprKind::Parenthesised(inner) => self.read(inner),
            ExprKind::Prefix(Prefix::Complement, operand) => {
                self.read(operand).map(|found| self.as_bits(operand, found))?
            }
            ExprKind::Prefix(_, operand) | ExprKind::Measured(operand, _) => self.read(operand).and(None),
            ExprKind::Infix(Infix::Or, ..) => self.union(expr),
            ExprKind::Infix(infix, left, right) => self.infix(infix, [left, right]),
            ExprKind::Ternary(condition, then, otherwise) => {
                let [_, then, otherwise] = [condition, then, otherwise].map(|part| self.read(part));
                then.filter(|then| otherwise.is_some_and(|otherwise| otherwise.sort == then.sort))
            }
            ExprKind::Range(low, high) => self.read(low).and(self.read(high)),
            ExprKind::Call(symbol, arguments) => self.call(expr, symbol, &self.tree.arguments[arguments]),
            ExprKind::Bracketed(_, elements) => {
                self.tree.arguments[elements].iter().for_each(|&element| _ = self.read(element));
                None
            }
            ExprKind::Map(fields) => {
                self.tree.fields[fields].iter().for_each(|field| _ = self.read(field.value));
                None
            }
            ExprKind::Integer(_) | ExprKind::Float | ExprKind::Text | ExprKind::Name(_) => None,
        }
    }

    /// For an operand of `&`, `^` or `~`, which work on masks.
    fn as_bits(&mut self, operand: ExprId, found: Found) -> Option<Found> {
        match found.sort {
            Sort::One(family) if family.usage() == Usage::Bits && found.constant.is_some() => {
                self.report(operand, Fault::BitForMask { family, bits: vec![operand], is_mendable: true });
                Some(Found { sort: Sort::Mask(family), ..found })
            }
            Sort::Mask(_) => Some(found),
            _ => None,
        }
    }

    /// The operands of a chain of one operator.
    fn operands(&self, chain: ExprId, operator: Infix) -> Vec<ExprId> {
        let (mut operands, mut rest) = (Vec::new(), chain);
        while let ExprKind::Infix(infix, left, right) = self.tree.exprs[rest].kind
            && infix == operator
        {
            operands.push(right);
            rest = left;
        }
        operands.push(rest);
        operands.reverse();
        operands
    }

    /// The first of several operands, if each is a constant of one family that can number bits.
    fn all_bits(&self, operands: &[ExprId]) -> Option<(Family, Found)> {
        let first = *self.found.get(&operands[0])?;
        let family = first.sort.family().filter(|family| family.usage() != Usage::Values)?;
        let is_bit = |found: &Found| {
            matches!(found.sort, Sort::One(_)) && found.constant.is_some_and(|constant| family.admits(constant))
        };
        operands.iter().all(|operand| self.found.get(operand).is_some_and(is_bit)).then_some((family, first))
    }

    fn union(&mut self, chain: ExprId) -> Option<Found> {
        let operands = self.operands(chain, Infix::Or);
        let found: Vec<_> = operands.iter().filter_map(|&operand| Some((operand, self.read(operand)?))).collect();
        if let Some((family, first)) = self.all_bits(&operands) {
            self.report(chain, Fault::BitForMask { family, bits: operands, is_mendable: true });
            return Some(Found { sort: Sort::Mask(family), ..first });
        }
        found.into_iter().fold(None, |mask, (operand, found)| mask.or(self.as_bits(operand, found)))
    }

    fn infix(&mut self, infix: Infix, operands @ [left, right]: [ExprId; 2]) -> Option<Found> {
        use Infix::*;
        let found = operands.map(|operand| self.read(operand));
        match (infix, found.map(|found| Some(found?.sort))) {
            (And | Xor, _) => {
                let masks = [0, 1].map(|side| self.as_bits(operands[side], found[side]?));
                let side = masks.iter().position(Option::is_some)?;
                self.expect(operands[1 - side], Due::of(masks[side]?.sort));
                masks[side]
            }
            (Equal | NotEqual | Less | AtMost | Greater | AtLeast, _) => {
                // A variable says what is due, where a constant or `date()` is held against it.
                let is_variable = |side: &usize| found[*side].is_some_and(|found| found.constant.is_none());
                let side = (0..2).filter(is_variable).min_by_key(|&side| self.is_fixed_date(operands[side]))?;
                let starts_a_year = matches!((infix, side), (Less | AtLeast, 0) | (Greater | AtMost, 1));
                let day = starts_a_year.then_some(FIRST_DAY);
                self.expect(operands[1 - side], Due { sort: Some(found[side]?.sort), is_compared: true, day });
                None
            }
            (ShiftLeft, [_, Some(Sort::One(family))]) if self.number(left) == Some(1) => {
                (family.usage() != Usage::Values).then_some(Found { sort: Sort::Mask(family), ..found[1]? })
            }
            (ShiftLeft | ShiftRight | ShiftRightUnsigned, [_, Some(Sort::Mask(family))])
                if found[1]?.constant.is_some() =>
            {
                self.report(right, Fault::MaskForBit { family, bitmask: None });
                None
            }
            (Subtract, [Some(sort @ (Sort::Date | Sort::Year)), Some(Sort::Date | Sort::Year)]) => {
                self.expect(right, Due::of(sort));
                None
            }
            // Taking a larger or an unknown number from a date gives a span of time, and not another date.
            (Add | Subtract, [Some(Sort::Date | Sort::Year), None]) => {
                found[0].filter(|_| infix == Add || self.number(right).is_some_and(|number| number < *YEARS.start()))
            }
            _ => None,
        }
    }

    fn is_fixed_date(&self, expr: ExprId) -> bool {
        match self.tree.exprs[expr].kind {
            ExprKind::Call(symbol, _) => self.builtin(symbol) == Some(Builtin::Date),
            ExprKind::Name(_) => self.number(expr).is_some(),
            _ => false,
        }
    }

    fn builtin(&self, symbol: Symbol) -> Option<Builtin> {
        Some(self.names.get(symbol)?.function?.builtin)
    }

    fn call(&mut self, call: ExprId, symbol: Symbol, arguments: &[ExprId]) -> Option<Found> {
        let first = arguments.iter().fold(None, |first, &argument| first.or(self.read(argument)));
        let (takes, gives) = match self.names.get(symbol).and_then(|entry| entry.function) {
            Some(function) => (function.takes, function.gives),
            None => self.names.variable(self.scope, symbol).map(|row| (row.arguments.sorts(), row.sort))?,
        };
        for (&argument, &sort) in arguments.iter().zip(takes).filter(|(_, sort)| sort.is_some()) {
            self.expect(argument, Due::of(sort));
        }
        match (self.builtin(symbol), arguments) {
            (Some(Builtin::Bitmask), _) => {
                arguments.iter().for_each(|&bit| self.refuse_mask(bit, Some(call)));
                let family = first?.sort.family().filter(|family| family.usage() != Usage::Values)?;
                Some(Found { sort: Sort::Mask(family), ..first? })
            }
            (Some(Builtin::HasBit), &[mask, bit]) => {
                match self.found.get(&mask).map(|found| found.sort) {
                    Some(Sort::Mask(family)) => self.expect(bit, Due::of(Sort::One(family))),
                    Some(Sort::One(family)) if family.usage() != Usage::Values && self.found.contains_key(&bit) => {
                        self.report(mask, Fault::BitForMask { family, bits: vec![mask], is_mendable: false })
                    }
                    _ => self.refuse_mask(bit, None),
                }
                None
            }
            (Some(Builtin::Min | Builtin::Max), _) => first.filter(|first| first.sort.family().is_none()),
            _ => Some(Found { sort: gives?, constant: None }),
        }
    }

    fn refuse_mask(&mut self, bit: ExprId, bitmask: Option<ExprId>) {
        if let Some(&Found { sort: Sort::Mask(family), constant: Some(_) }) = self.found.get(&bit) {
            self.report(bit, Fault::MaskForBit { family, bitmask });
        }
    }

    /// The value of a literal or a `const`, or of one with such a number added or taken away.
    fn number(&self, expr: ExprId) -> Option<i32> {
        match self.tree.exprs[expr].kind {
            ExprKind::Integer(number) => Some(number? as i32),
            ExprKind::Name(symbol) => self.entry(symbol)?.number,
            ExprKind::Parenthesised(inner) => self.number(inner),
            ExprKind::Infix(infix @ (Infix::Add | Infix::Subtract), left, right) => {
                let (right, left) = (self.number(right)?, with_stack(|| self.number(left))?);
                Some(if infix == Infix::Add { left.wrapping_add(right) } else { left.wrapping_sub(right) })
            }
            _ => None,
        }
    }

    /// Holds an expression that has been read against its place.
    pub fn expect(&mut self, expr: ExprId, due: Due) {
        with_stack(|| match (self.tree.exprs[expr].kind, due.sort) {
            _ if self.reported.contains(&expr) => {}
            (ExprKind::Parenthesised(inner), _)
            | (ExprKind::Prefix(Prefix::Complement, inner), Some(Sort::Mask(_))) => self.expect(inner, due),
            (ExprKind::Ternary(_, then, otherwise), _) => {
                self.expect(then, due);
                self.expect(otherwise, due);
            }
            (ExprKind::Infix(Infix::Add, ..), Some(Sort::Mask(family))) => {
                let bits = self.operands(expr, Infix::Add);
                match self.all_bits(&bits).filter(|found| found.0 == family) {
                    Some(_) => self.report(expr, Fault::BitForMask { family, bits, is_mendable: !due.is_compared }),
                    None => bits.into_iter().for_each(|operand| self.expect(operand, due)),
                }
            }
            (ExprKind::Infix(Infix::Or, left, right), Some(Sort::Mask(_) | Sort::One(_)))
                if matches!(due.sort, Some(Sort::Mask(_))) || !self.found.contains_key(&expr) =>
            {
                self.expect(left, due);
                self.expect(right, due);
            }
            (ExprKind::Call(symbol, bits), Some(Sort::Mask(family)))
                if self.builtin(symbol) == Some(Builtin::Bitmask) =>
            {
                self.tree.arguments[bits].iter().for_each(|&bit| self.expect(bit, Due::of(Sort::One(family))))
            }
            _ => self.fault(expr, due).into_iter().for_each(|fault| self.report(expr, fault)),
        })
    }

    fn fault(&self, expr: ExprId, due: Due) -> Option<Fault> {
        let Some(&found) = self.found.get(&expr) else {
            let year = self.number(expr).filter(|year| due.sort == Some(Sort::Date) && YEARS.contains(year))?;
            return Some(Fault::YearForDate { year: Some(year), day: due.day });
        };
        let is_admitted =
            |family: Family| found.constant.map_or(found.sort.family() == Some(family), |row| family.admits(row));
        match (found.sort, due.sort) {
            (Sort::Year, Some(Sort::Date)) => Some(Fault::YearForDate { year: None, day: due.day }),
            (Sort::Date, Some(Sort::Year)) => Some(Fault::DateForYear),
            (Sort::One(_), Some(Sort::Mask(family))) if is_admitted(family) => {
                Some(Fault::BitForMask { family, bits: vec![expr], is_mendable: !due.is_compared })
            }
            (Sort::Mask(_), Some(Sort::One(family))) if is_admitted(family) => {
                Some(Fault::MaskForBit { family, bitmask: None })
            }
            _ if due.sort.and_then(Sort::family).is_some_and(is_admitted) => None,
            // A variable of one family can be made to index another, and a mask without bits is 0 in any family.
            _ => found
                .constant
                .filter(|constant| !constant.is_mask || constant.value != 0)
                .map(|_| Fault::OtherFamily { found, due: due.sort }),
        }
    }
}
