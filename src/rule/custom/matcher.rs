//! Steps a table by searching its lines, for a table whose tree would be too large.
//!
//! Each way to turn a line is a *row*. For each input and state, an index has a bit for each row
//! that allows it, so a few ANDs leave only the lines worth trying. Answers are remembered, since a
//! pattern meets few of the possible neighbourhoods.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{RingSymmetry, StateSet, Transition, TransitionTable};

const MAX_INDEX_BYTES: usize = 512 << 20;
const MEMO_BITS: u32 = 17;

pub(crate) struct Matcher {
    table: TransitionTable,
    /// The line of each row.
    rows: Vec<u32>,
    /// For each input and each state in turn, one bit for each row.
    index: Vec<u64>,
    /// Each slot is a neighbourhood's tag above its result, in one word so that threads can share it.
    memo: Vec<AtomicU64>,
}

/// For each distinct way to turn a line, the states that each input may be in.
fn rows_of(line: &Transition, symmetry: &RingSymmetry) -> Vec<Vec<StateSet>> {
    let (centre, ring) = (line.entries[0].states, &line.entries[1..]);
    let mut rows = Vec::new();
    match symmetry {
        RingSymmetry::AnyOrder => {
            let any = ring.iter().fold(StateSet::default(), |all, entry| all.union(entry.states));
            rows.push([vec![centre], vec![any; ring.len()]].concat());
        }
        RingSymmetry::Orders(orders) => {
            for order in orders {
                let row = Vec::from_iter(
                    [centre].into_iter().chain(order.iter().map(|&entry| ring[entry].states)),
                );
                if !rows.contains(&row) {
                    rows.push(row);
                }
            }
        }
    }
    rows
}

impl Matcher {
    pub(super) fn new(table: TransitionTable) -> Result<Self, &'static str> {
        let all_rows = || {
            (0..).zip(&table.lines).flat_map(|(number, line)| {
                rows_of(line, &table.symmetry).into_iter().map(move |row| (number, row))
            })
        };
        let rows = Vec::from_iter(all_rows().map(|(number, _)| number));
        let words = rows.len().div_ceil(64);
        let length = (table.neighbours + 1) * table.states * words;
        if length * size_of::<u64>() > MAX_INDEX_BYTES {
            return Err("the table's lines, turned every way, would take more than 512 MiB");
        }
        let mut index = vec![0; length];
        for (row, (_, sets)) in all_rows().enumerate() {
            for (input, set) in sets.into_iter().enumerate() {
                set.iter().for_each(|state| {
                    index[(input * table.states + usize::from(state)) * words + row / 64] |=
                        1 << (row % 64)
                });
            }
        }
        let memo = (0..1 << MEMO_BITS).map(|_| AtomicU64::new(0)).collect();
        Ok(Self { table, rows, index, memo })
    }

    pub(super) fn has_births(&self) -> bool {
        self.table
            .lines
            .iter()
            .any(|line| line.entries[0].states.has(0) && line.result.states != StateSet::of(&[0]))
    }

    /// The next state, given that of the cell and then those of its ring.
    pub fn next(&self, cells: &[u8]) -> u8 {
        // Multiplying by an odd number loses nothing, so the slot and the tag together are the
        // whole neighbourhood.
        let ring = cells[1..].iter().fold(0, |all, &state| all << 8 | u64::from(state));
        let (mixed, centre) = (ring.wrapping_mul(0x9e37_79b9_7f4a_7c15), u64::from(cells[0]));
        let slot = &self.memo[(mixed >> (64 - MEMO_BITS) ^ (centre * 509)) as usize];
        let tag = mixed << MEMO_BITS | 1 << 16 | centre << 8;
        let known = slot.load(Ordering::Relaxed);
        if known & !0xff == tag {
            return known as u8;
        }
        let result = self.search(cells).unwrap_or(cells[0]);
        slot.store(tag | u64::from(result), Ordering::Relaxed);
        result
    }

    fn search(&self, cells: &[u8]) -> Option<u8> {
        let words = self.rows.len().div_ceil(64);
        let mut tried = None;
        for word in 0..words {
            let allowing = |(input, &state): (usize, &u8)| {
                self.index[(input * self.table.states + usize::from(state)) * words + word]
            };
            let mut rows = cells.iter().enumerate().map(allowing).fold(!0, |all, bits| all & bits);
            while rows != 0 {
                let line = self.rows[64 * word + rows.trailing_zeros() as usize];
                if tried.replace(line) != Some(line)
                    && let Some(result) =
                        self.table.lines[line as usize].outcome(cells, &self.table.symmetry)
                {
                    return Some(result);
                }
                rows &= rows - 1;
            }
        }
        None
    }
}

impl PartialEq for Matcher {
    fn eq(&self, other: &Self) -> bool {
        self.table == other.table
    }
}

impl Eq for Matcher {}

impl fmt::Debug for Matcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Matcher({} lines)", self.table.lines.len())
    }
}
