//! An arena that a later phase can extend without copying or changing what is there.

use crate::source::{Id, List};
use std::ops::Index;
use std::sync::Arc;

#[derive(Clone)]
pub struct Layered<T> {
    shared: Arc<Vec<T>>,
    own: Vec<T>,
}

impl<T> Default for Layered<T> {
    fn default() -> Self {
        Layered { shared: Arc::default(), own: Vec::new() }
    }
}

impl<T: Clone> Layered<T> {
    fn end(&self) -> usize {
        self.shared.len() + self.own.len()
    }

    #[inline]
    pub fn push(&mut self, element: T) -> Id<T> {
        self.own.push(element);
        Id::new(self.end() - 1)
    }

    pub fn extend(&mut self, elements: impl IntoIterator<Item = T>) -> List<T> {
        let start = self.end();
        self.own.extend(elements);
        List::new(start..self.end())
    }

    /// The first change to what is shared copies all of that.
    pub fn get_mut(&mut self, id: Id<T>) -> &mut T {
        match id.index().checked_sub(self.shared.len()) {
            Some(index) => &mut self.own[index],
            None => &mut Arc::make_mut(&mut self.shared)[id.index()],
        }
    }

    pub fn reserve(&mut self, more: usize) {
        self.own.reserve(more);
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.shared.iter().chain(&self.own)
    }

    /// Makes cloning free, until more is added.
    pub fn share(&mut self) {
        let mut all = std::mem::take(&mut self.own);
        all.splice(..0, self.shared.iter().cloned());
        self.shared = Arc::new(all);
    }
}

impl<T> Index<Id<T>> for Layered<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: Id<T>) -> &T {
        self.shared.get(id.index()).unwrap_or_else(|| &self.own[id.index() - self.shared.len()])
    }
}

impl<T> Index<List<T>> for Layered<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: List<T>) -> &[T] {
        self.shared
            .get(list.range())
            .unwrap_or_else(|| &self.own[list.range().start - self.shared.len()..][..list.len()])
    }
}
