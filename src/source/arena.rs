//! Flat storage with 32-bit handles, so that a million lines cost no allocation a node.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Index, IndexMut, Range};

/// One element of an [`Arena`].
pub struct Id<T>(u32, PhantomData<fn() -> T>);

/// Neighbouring elements of an [`Arena`].
pub struct List<T> {
    start: u32,
    end: u32,
    element: PhantomData<fn() -> T>,
}

#[derive(Clone, Debug)]
pub struct Arena<T>(Vec<T>);

impl<T> Id<T> {
    pub const fn new(index: usize) -> Self {
        Id(index as u32, PhantomData)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl<T> List<T> {
    pub const EMPTY: Self = List::new(0..0);

    pub const fn new(range: Range<usize>) -> Self {
        List { start: range.start as u32, end: range.end as u32, element: PhantomData }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn len(self) -> usize {
        (self.end - self.start) as usize
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    pub fn ids(self) -> impl DoubleEndedIterator<Item = Id<T>> + ExactSizeIterator + Clone {
        self.range().map(Id::new)
    }
}

impl<T> Arena<T> {
    pub fn push(&mut self, element: T) -> Id<T> {
        self.0.push(element);
        Id::new(self.0.len() - 1)
    }

    pub fn extend(&mut self, elements: impl IntoIterator<Item = T>) -> List<T> {
        let start = self.0.len();
        self.0.extend(elements);
        self.since(start)
    }

    /// The elements pushed since the arena had this length.
    pub fn since(&self, start: usize) -> List<T> {
        List::new(start..self.0.len())
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = Id<T>> + ExactSizeIterator + Clone + use<T> {
        self.since(0).ids()
    }

    pub fn reserve(&mut self, more: usize) {
        self.0.reserve(more);
    }

    pub fn truncate(&mut self, length: usize) {
        self.0.truncate(length);
    }
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Arena(Vec::new())
    }
}

impl<T> From<Vec<T>> for Arena<T> {
    fn from(elements: Vec<T>) -> Self {
        Arena(elements)
    }
}

impl<T> Deref for Arena<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for Arena<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<T> Index<Id<T>> for Arena<T> {
    type Output = T;

    fn index(&self, id: Id<T>) -> &T {
        &self.0[id.index()]
    }
}

impl<T> IndexMut<Id<T>> for Arena<T> {
    fn index_mut(&mut self, id: Id<T>) -> &mut T {
        &mut self.0[id.index()]
    }
}

impl<T> Index<List<T>> for Arena<T> {
    type Output = [T];

    fn index(&self, list: List<T>) -> &[T] {
        &self.0[list.range()]
    }
}

impl<T> IndexMut<List<T>> for Arena<T> {
    fn index_mut(&mut self, list: List<T>) -> &mut [T] {
        &mut self.0[list.range()]
    }
}

/// Deriving these would demand the same traits of the element type.
macro_rules! handle_traits {
    ($handle:ident, $this:ident => $key:expr) => {
        impl<T> $handle<T> {
            fn key(&self) -> impl Ord + std::hash::Hash + std::fmt::Debug + use<T> {
                let $this = self;
                $key
            }
        }
        impl<T> Copy for $handle<T> {}
        impl<T> Clone for $handle<T> {
            fn clone(&self) -> Self {
                *self
            }
        }
        impl<T> Eq for $handle<T> {}
        impl<T> PartialEq for $handle<T> {
            fn eq(&self, other: &Self) -> bool {
                self.key() == other.key()
            }
        }
        impl<T> Ord for $handle<T> {
            fn cmp(&self, other: &Self) -> std::cmp::Ordering {
                self.key().cmp(&other.key())
            }
        }
        impl<T> PartialOrd for $handle<T> {
            fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
                Some(self.cmp(other))
            }
        }
        impl<T> std::hash::Hash for $handle<T> {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                self.key().hash(state)
            }
        }
        impl<T> std::fmt::Debug for $handle<T> {
            fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
                write!(out, "#{:?}", self.key())
            }
        }
    };
}

handle_traits!(Id, id => id.0);
handle_traits!(List, list => (list.start, list.end));

impl<T> Default for List<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}
