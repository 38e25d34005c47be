//! Builds expressions that are 0 or 1, and the lists of those that must all hold.

use super::{Expr, ExprList, Exprs, Node, Op};

impl Exprs {
    pub fn truth(&mut self, value: Expr) -> Expr {
        match self.facts(value) {
            facts if facts.most <= 1 => value,
            facts if facts.is_load_time => self.apply(Op::NotEqual, value, 0),
            _ => self.add(Node::Truth(value)),
        }
    }

    pub fn not(&mut self, condition: Expr) -> Expr {
        match self[condition] {
            Node::Number(number) => self.number((number == 0).into()),
            Node::Not(opposite) => opposite,
            Node::Binary(op, left, right) if let Some(opposite) = op.negation() => {
                self.add(Node::Binary(opposite, left, right))
            }
            _ => self.add(Node::Not(condition)),
        }
    }

    pub fn choice(&mut self, condition: Expr, then: Expr, otherwise: Expr) -> Expr {
        let node = Node::Choice(condition, then, otherwise);
        if let Some(holds) = self.constant(condition) {
            return if holds != 0 { then } else { otherwise };
        } else if ![condition, then, otherwise].into_iter().all(|part| self.facts(part).is_load_time) {
            return self.add(node);
        }
        let are_conditions = self.is_condition(then) && self.is_condition(otherwise);
        let opposite = self.not(condition);
        match (self.constant(then), self.constant(otherwise)) {
            _ if then == otherwise => then,
            (Some(0), _) if are_conditions => self.all(&[otherwise, opposite]),
            (_, Some(0)) if are_conditions => self.all(&[condition, then]),
            (Some(1), _) if are_conditions => self.either(otherwise, condition),
            (_, Some(1)) if are_conditions => self.either(opposite, then),
            _ if self.binary(Op::Less, then, otherwise) == condition => self.binary(Op::Min, then, otherwise),
            _ if self.binary(Op::Less, otherwise, then) == condition => self.binary(Op::Max, then, otherwise),
            _ => self.add(node),
        }
    }

    fn either(&mut self, one: Expr, other: Expr) -> Expr {
        let neither = [one, other].map(|condition| self.not(condition));
        let neither = self.all(&neither);
        self.not(neither)
    }

    /// The one condition that holds if all of these do.
    pub fn all(&mut self, conditions: &[Expr]) -> Expr {
        let list = self.conditions(conditions);
        let parts = self[list].to_vec();
        parts
            .into_iter()
            .reduce(|all, next| self.add(Node::Binary(Op::And, all, next)))
            .unwrap_or_else(|| self.number(1))
    }

    /// The parts of the conditions, in order, without what earlier ones have settled.
    pub fn conditions(&mut self, conditions: &[Expr]) -> ExprList {
        let (mut known, mut waiting) = (Vec::new(), Vec::new());
        conditions.iter().for_each(|&condition| self.split(condition, &mut waiting));
        waiting.reverse();
        while let Some(condition) = waiting.pop() {
            let (opposite, mut denied) = (self.not(condition), Vec::new());
            self.split(opposite, &mut denied);
            let open: Vec<Expr> = denied.iter().copied().filter(|part| !known.contains(part)).collect();
            if open.is_empty() {
                known = vec![self.number(0)];
                break;
            } else if self.constant(condition).is_some() || open.iter().any(|&part| known.contains(&self.not(part))) {
                continue;
            } else if open.len() == denied.len() {
                known.push(condition);
                continue;
            }
            let rest = self.all(&open);
            let (rest, mut parts) = (self.not(rest), Vec::new());
            self.split(rest, &mut parts);
            waiting.extend(parts.into_iter().rev());
        }
        self.list(&known)
    }

    fn split(&self, condition: Expr, parts: &mut Vec<Expr>) {
        match self[condition] {
            Node::Number(1..) => {}
            Node::Binary(Op::And, left, right) if self.is_condition(left) && self.is_condition(right) => {
                crate::nml::with_stack(|| self.split(left, parts));
                self.split(right, parts);
            }
            _ => parts.push(condition),
        }
    }

    /// Those of the wanted conditions that are not among the given ones. Being in a loop is no condition.
    pub fn missing(&self, wanted: ExprList, given: ExprList) -> Vec<Expr> {
        let is_missing = |part: &Expr| !self[given].contains(part) && !matches!(self[*part], Node::Loop(_));
        self[wanted].iter().copied().filter(is_missing).collect()
    }
}
