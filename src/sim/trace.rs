//! The records of one unbroken stretch of a run. When it is full, the oldest go.

use std::collections::VecDeque;

use super::Record;

/// Fixed chunks grow without copying, so the trace never needs twice its size.
const CHUNK: usize = 2_048;

#[derive(Default)]
pub struct Trace {
    /// The number of the last event before the stretch.
    start: u32,
    len: usize,
    chunks: VecDeque<Vec<Record>>,
}

impl Trace {
    pub fn start(&self) -> u32 {
        self.start
    }

    /// The number of the last event held.
    pub fn end(&self) -> u32 {
        self.start + self.len as u32
    }

    pub fn get(&self, step: u32) -> Option<&Record> {
        let index = step.checked_sub(self.start + 1)? as usize;
        self.chunks.get(index / CHUNK)?.get(index % CHUNK)
    }

    /// The events up to number `last`, newest first, with their numbers.
    pub fn back_from(&self, last: u32) -> impl Iterator<Item = (u32, &Record)> {
        (self.start + 1..last.min(self.end()) + 1).rev().filter_map(|step| Some((step, self.get(step)?)))
    }

    /// Event `step`, the event that caused it, and so on, as far as they are held.
    pub fn causes(&self, step: u32) -> impl Iterator<Item = (u32, &Record)> {
        let entry = |step| Some((step, self.get(step)?));
        std::iter::successors(entry(step), move |(_, record)| entry(record.cause))
    }

    pub(super) fn restart(&mut self, start: u32) {
        *self = Self { start, ..Self::default() };
    }

    pub(super) fn truncate(&mut self, end: u32) {
        self.len = self.len.min(end.saturating_sub(self.start) as usize);
        self.chunks.truncate(self.len.div_ceil(CHUNK));
        if let Some(last) = self.chunks.back_mut() {
            last.truncate((self.len - 1) % CHUNK + 1);
        }
    }

    pub(super) fn extend(&mut self, mut records: &[Record], most: usize) {
        while !records.is_empty() {
            if self.len.is_multiple_of(CHUNK) {
                let oldest = (self.len >= most).then(|| self.chunks.pop_front()).flatten();
                if oldest.is_some() {
                    (self.start, self.len) = (self.start + CHUNK as u32, self.len - CHUNK);
                }
                let mut chunk = oldest.unwrap_or_else(|| Vec::with_capacity(CHUNK));
                chunk.clear();
                self.chunks.push_back(chunk);
            }
            let (fitting, rest) = records.split_at(records.len().min(CHUNK - self.len % CHUNK));
            self.chunks[self.len / CHUNK].extend_from_slice(fitting);
            self.len += fitting.len();
            records = rest;
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.chunks.len() * CHUNK * size_of::<Record>()
    }
}
