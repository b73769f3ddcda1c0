//! A `Vec` for the hot loop. A build for size calls the standard `push` and `[]` instead of inlining
//! them, which halves the engine's speed. For the same reason, fixed tables there are boxed slices.

#[derive(Default)]
pub(super) struct Stack<T> {
    slots: Box<[T]>,
    len: usize,
}

impl<T: Clone + Default> Stack<T> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn capacity(&self) -> usize {
        self.slots.len()
    }

    /// Adds a slot for the caller to fill. Writing in place spares the processor a stall: it cannot copy
    /// at once a value whose fields it has just stored.
    #[inline(always)]
    pub fn push(&mut self) -> &mut T {
        if self.len == self.slots.len() {
            self.grow();
        }
        self.len += 1;
        &mut self.slots[self.len - 1]
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<&T> {
        if self.len == 0 {
            return None;
        }
        self.len -= 1;
        Some(&self.slots[self.len])
    }

    /// `index` must be less than `len`.
    #[inline(always)]
    pub fn at(&mut self, index: usize) -> &mut T {
        &mut self.slots[index]
    }

    pub fn as_slice(&self) -> &[T] {
        &self.slots[..self.len]
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline(never)]
    fn grow(&mut self) {
        let mut slots = std::mem::take(&mut self.slots).into_vec();
        let more = if self.len < 256 { 3 * self.len.max(2) } else { self.len / 2 };
        slots.reserve_exact(more);
        slots.resize(self.len + more, T::default());
        self.slots = slots.into();
    }
}

impl<T: Clone> Clone for Stack<T> {
    fn clone(&self) -> Self {
        Self { slots: self.slots[..self.len].into(), len: self.len }
    }
}
