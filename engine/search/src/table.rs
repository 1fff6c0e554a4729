//! The transposition table, which caches the results of nodes that have already been searched.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU64};

use crate::node::Node;

/// The value of an entry's `best` field when no best placement is known.
pub(crate) const NO_CELL: u8 = 64;

/// The result of searching a node: lower and upper bounds on its value, the search depth, and the
/// cell of the best placement.
#[derive(Clone, Copy)]
pub(crate) struct TableEntry {
    pub(crate) lower: i16,
    pub(crate) upper: i16,
    pub(crate) depth: u8,
    pub(crate) best: u8,
    /// How far the solver's bounds can be trusted, as a `Certainty`. The midgame search leaves it 0.
    pub(crate) certainty: u8,
}

/// A node's hash: the index of its bucket, and 64 check bits that distinguish the node from others
/// in that bucket.
#[derive(Clone, Copy)]
pub(crate) struct TableKey {
    bucket: usize,
    pub(crate) check: u64,
}

/// Four table slots, filling one cache line. A slot stores its data, and its key's check bits XOR
/// that data. Threads need no lock: if two writes to a slot interleave, the check fails and the
/// slot is ignored.
#[derive(Default)]
#[repr(align(64))]
struct Bucket([[AtomicU64; 2]; 4]);

pub(crate) struct TranspositionTable {
    buckets: Box<[Bucket]>,
    /// The current generation. Entries stored in an earlier generation are replaced first.
    age: AtomicU8,
}

impl TranspositionTable {
    pub(crate) fn new(bytes: usize) -> Self {
        let count = (bytes / size_of::<Bucket>()).max(1);
        let mut buckets = Vec::with_capacity(count);
        #[cfg(target_os = "linux")]
        prefer_huge_pages(buckets.spare_capacity_mut());
        buckets.resize_with(count, Bucket::default);
        Self { buckets: buckets.into(), age: AtomicU8::new(1) }
    }

    pub(crate) fn advance_age(&self) {
        self.age.fetch_add(1, Relaxed);
    }

    #[inline(always)]
    pub(crate) fn key(&self, node: Node, passed: bool) -> TableKey {
        let [first, second] = node.hashes(passed);
        let bucket = (u128::from(first.wrapping_add(second.rotate_left(32)))
            * self.buckets.len() as u128)
            >> 64;
        TableKey { bucket: bucket as usize, check: first ^ second }
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, key: TableKey) {
        let bucket = self.buckets.as_ptr().wrapping_add(key.bucket);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 CPU has the prefetch instruction, and a prefetch cannot fault.
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(bucket.cast());
        }
        #[cfg(not(target_arch = "x86_64"))]
        let _ = bucket;
    }

    #[inline(always)]
    pub(crate) fn get(&self, key: TableKey) -> Option<TableEntry> {
        let mut found = 0;
        for [data, check] in &self.buckets[key.bucket].0 {
            let data = data.load(Relaxed);
            found = if data ^ check.load(Relaxed) == key.check { data } else { found };
        }
        (found != 0).then(|| TableEntry::unpack(found))
    }

    /// Stores an entry, whose depth must be at least 1. It replaces the same node's entry if there
    /// is one, and otherwise the bucket's least useful entry: old before new, then shallow before
    /// deep.
    #[inline(always)]
    pub(crate) fn put(&self, key: TableKey, mut entry: TableEntry) {
        let (slots, age) = (&self.buckets[key.bucket].0, self.age.load(Relaxed));
        let mut victim = u32::MAX;
        for (index, [data, check]) in slots.iter().enumerate() {
            let data = data.load(Relaxed);
            let old = TableEntry::unpack(data);
            if data ^ check.load(Relaxed) == key.check {
                // A guess never replaces a more certain result.
                if old.certainty > entry.certainty {
                    return;
                }
                entry.merge(old);
                victim = index as u32;
                break;
            }
            let worth = u32::from((data >> 48) as u8 == age) << 8 | u32::from(old.depth);
            victim = victim.min(worth << 2 | index as u32);
        }
        let data = entry.pack() | u64::from(age) << 48;
        let slot = &slots[victim as usize & 3];
        slot[0].store(data, Relaxed);
        slot[1].store(data ^ key.check, Relaxed);
    }
}

impl TableEntry {
    /// The entry for a search with the window `alpha` to `beta` that returned `value`.
    #[inline(always)]
    pub(crate) fn new(value: i32, alpha: i32, beta: i32, depth: u32, best: u8) -> Self {
        Self {
            lower: if value > alpha { value as i16 } else { -i16::MAX },
            upper: if value < beta { value as i16 } else { i16::MAX },
            depth: depth as u8,
            best: if value > alpha { best } else { NO_CELL },
            certainty: 0,
        }
    }

    /// If the stored bounds already decide a search with the window `alpha` to `beta`, returns the
    /// value for that search.
    #[inline(always)]
    pub(crate) fn cutoff(self, alpha: i32, beta: i32) -> Option<i32> {
        let (lower, upper) = (self.lower.into(), self.upper.into());
        if lower >= beta || lower == upper {
            Some(lower)
        } else {
            (upper <= alpha).then_some(upper)
        }
    }

    #[inline(always)]
    fn merge(&mut self, old: Self) {
        let (lower, upper) = (self.lower.max(old.lower), self.upper.min(old.upper));
        if old.depth == self.depth && old.certainty == self.certainty && lower <= upper {
            (self.lower, self.upper) = (lower, upper);
        }
        if self.best == NO_CELL {
            self.best = old.best;
        }
    }

    #[inline(always)]
    fn pack(self) -> u64 {
        u64::from(self.lower as u16)
            | u64::from(self.upper as u16) << 16
            | u64::from(self.depth) << 32
            | u64::from(self.best) << 40
            | u64::from(self.certainty) << 56
    }

    #[inline(always)]
    fn unpack(data: u64) -> Self {
        Self {
            lower: data as i16,
            upper: (data >> 16) as i16,
            depth: (data >> 32) as u8,
            best: (data >> 40) as u8,
            certainty: (data >> 56) as u8,
        }
    }
}

/// Asks Linux to back `memory` with huge pages. With normal pages, nearly every probe of a large
/// table also misses the TLB.
#[cfg(target_os = "linux")]
fn prefer_huge_pages<T>(memory: &mut [T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = memory.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let length = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: the range lies within `memory`, and this advice changes none of its bytes.
        unsafe { libc::madvise(start.add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
    }
}
