//! A list whose copies share their tails. Each group of a long procedure adds one fact to every result of the next.

use std::rc::Rc;

#[derive(Clone)]
pub(super) struct SharedList<T>(Option<Rc<Link<T>>>);

struct Link<T> {
    element: T,
    length: usize,
    rest: SharedList<T>,
}

impl<T: Copy> SharedList<T> {
    pub const EMPTY: Self = SharedList(None);

    pub fn len(&self) -> usize {
        self.0.as_ref().map_or(0, |link| link.length)
    }

    pub fn push_front(&mut self, element: T) {
        let (length, rest) = (self.len() + 1, SharedList(self.0.take()));
        self.0 = Some(Rc::new(Link { element, length, rest }));
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        std::iter::successors(self.0.as_deref(), |link| link.rest.0.as_deref()).map(|link| &link.element)
    }

    /// Changes the elements for which `change` gives another. What follows the last of them stays shared.
    pub fn changed(&self, change: &impl Fn(&T) -> Option<T>) -> Option<Self> {
        let link = self.0.as_ref()?;
        let (element, rest) = (change(&link.element), link.rest.changed(change));
        (element.is_some() || rest.is_some()).then(|| {
            let mut list = rest.unwrap_or_else(|| link.rest.clone());
            list.push_front(element.unwrap_or(link.element));
            list
        })
    }
}
