//! A `Vec` for the hot loop. A build for size calls the standard `push` and `[]` instead of inlining
//! them, which halves the engine's speed. For the same reason, fixed tables there are boxed slices,
//! and loops there take a slice apart by pattern.

use std::hash::{Hash, Hasher};
use std::ops::Deref;

#[derive(Debug)]
pub struct Stack<T> {
    /// Those past `len` hold values that own no memory.
    slots: Box<[T]>,
    len: usize,
}

impl<T: Clone + Default> Stack<T> {
    pub fn with_room(room: usize) -> Self {
        Self { slots: vec![T::default(); room].into(), len: 0 }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn room(&self) -> usize {
        self.slots.len()
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.len >= self.slots.len()
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) {
        if self.is_full() {
            self.grow();
        }
        // There is nothing to free, and finding that out would cost a call.
        std::mem::forget(std::mem::replace(&mut self.slots[self.len], item));
        self.len += 1;
    }

    /// `index` must be less than `len`.
    #[inline(always)]
    pub fn at(&self, index: usize) -> &T {
        debug_assert!(index < self.len);
        &self.slots[index]
    }

    /// Keeps the others in order.
    #[inline(always)]
    pub fn remove(&mut self, index: usize) -> T {
        let (slots, mut place) = (&mut *self.slots, index + 1);
        let removed = std::mem::take(&mut slots[index]);
        while place < self.len {
            let moved = std::mem::take(&mut slots[place]);
            std::mem::forget(std::mem::replace(&mut slots[place - 1], moved));
            place += 1;
        }
        self.len -= 1;
        removed
    }

    #[inline(always)]
    pub fn swap_with(&mut self, other: &mut Self) {
        std::mem::swap(&mut self.slots, &mut other.slots);
        (self.len, other.len) = (other.len, self.len);
    }

    #[inline(never)]
    fn grow(&mut self) {
        let mut slots = std::mem::take(&mut self.slots).into_vec();
        let more = if self.len < 256 { self.len.max(2) } else { self.len / 2 };
        slots.reserve_exact(more);
        slots.resize(self.len + more, T::default());
        self.slots = slots.into();
    }
}

impl<T: Copy> Stack<T> {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }
}

impl<T> Default for Stack<T> {
    fn default() -> Self {
        Self { slots: Box::default(), len: 0 }
    }
}

impl<T> Deref for Stack<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.slots[..self.len]
    }
}

impl<T: Clone> Clone for Stack<T> {
    fn clone(&self) -> Self {
        Self { slots: self[..].into(), len: self.len }
    }
}

impl<T: PartialEq> PartialEq for Stack<T> {
    fn eq(&self, other: &Self) -> bool {
        self[..] == other[..]
    }
}

impl<T: Eq> Eq for Stack<T> {}

impl<T: Hash> Hash for Stack<T> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self[..].hash(hasher);
    }
}
