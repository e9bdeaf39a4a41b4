//! Any rule at all, as a decision diagram.
//!
//! Beside the nine cells it may ask about the digits of the neighbour count, and about a few
//! shapes that look the same from every side. Those are the terms in which people make up rules,
//! so most rules come out small in them.

use crate::random::Random;
use crate::rule::{Neighbourhood, Table};

// The signals that exist before any selection: nine cells, four digits, then no and yes.
pub(super) const FIRST_DIGIT: usize = 9;
pub(super) const EIGHTS: usize = 12;
pub(super) const NO: usize = 13;
pub(super) const YES: usize = 14;
pub(super) const INPUTS: usize = 15;

/// Each shape is present when all the cells in any one of its masks are alive.
const SHAPES: [&[usize]; 4] = [
    &[0b100_000_001, 0b001_000_100],
    &[0b010_000_010, 0b000_101_000],
    &[0b100_000_000, 0b001_000_000, 0b000_000_100, 0b000_000_001],
    &[0b010_000_000, 0b000_100_000, 0b000_001_000, 0b000_000_010],
];

/// The questions are the cells, the digits and the shapes, numbered in that order.
const QUESTIONS: usize = NO + SHAPES.len();
type Order = [usize; QUESTIONS];
const COUNT_FIRST: Order = [11, 10, 9, 12, 4, 0, 8, 2, 6, 1, 7, 3, 5, 13, 14, 15, 16];
const SHAPES_NEXT: Order = [11, 10, 9, 12, 4, 13, 14, 15, 16, 0, 8, 2, 6, 1, 7, 3, 5];
const CELLS_FIRST: Order = [4, 0, 8, 2, 6, 1, 7, 3, 5, 9, 10, 11, 12, 13, 14, 15, 16];
const TRIES_PER_ORDER: usize = 150;

/// Each selection makes the next signal: `if_set` where `test` is set, else `if_clear`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Select {
    pub test: usize,
    pub if_set: usize,
    pub if_clear: usize,
}

pub(super) struct Diagram {
    pub selections: Vec<Select>,
    pub result: usize,
}

impl Diagram {
    /// A small diagram for the rule. Its size depends on the order of the questions, so this
    /// improves three starting orders by random moves, and keeps the best.
    pub fn of(table: &Table) -> Self {
        let questions = questions();
        let build = |order: &Order| {
            let signals = [&questions[..NO], &[Table::NEVER, !Table::NEVER]].concat();
            let mut builder = Builder { questions: &questions, signals, selections: Vec::new() };
            let result = builder.signal_for(table, !Table::NEVER, order);
            Self { selections: builder.selections, result }
        };
        let improve = |mut order: Order| {
            let (mut best, mut random) = (build(&order), Random::new(0));
            for _ in 0..TRIES_PER_ORDER {
                let (mut changed, from, to) =
                    (order, random.below(QUESTIONS), random.below(QUESTIONS));
                if from < to {
                    changed[from..=to].rotate_left(1)
                } else {
                    changed[to..=from].rotate_right(1)
                }
                let diagram = build(&changed);
                if diagram.cost() <= best.cost() {
                    (best, order) = (diagram, changed);
                }
            }
            best
        };
        let others = [SHAPES_NEXT, CELLS_FIRST].map(improve);
        others.into_iter().fold(improve(COUNT_FIRST), |a, b| std::cmp::min_by_key(a, b, Self::cost))
    }

    /// Estimates the time to run it. A selection with a constant takes one operation and one load,
    /// and any other about twice that.
    fn cost(&self) -> usize {
        let has_constant = |select: &Select| {
            [select.if_set, select.if_clear].iter().any(|choice| matches!(*choice, NO | YES))
        };
        self.selections.iter().map(|select| if has_constant(select) { 1 } else { 2 }).sum()
    }
}

/// The answer to each question, in every square.
fn questions() -> Vec<Table> {
    let cell = |bit: usize| Table::from_fn(|square| square >> bit & 1 == 1);
    let digit = |d: u32| Table::from_fn(|square| Neighbourhood::Moore.count(square) >> d & 1 == 1);
    let shape =
        |masks: &[usize]| Table::from_fn(|square| masks.iter().any(|mask| mask & !square == 0));
    (0..9).map(cell).chain((0..4).map(digit)).chain(SHAPES.map(shape)).collect()
}

struct Builder<'a> {
    questions: &'a [Table],
    /// The value of each signal in every square.
    signals: Vec<Table>,
    selections: Vec<Select>,
}

impl Builder<'_> {
    /// A signal that agrees with `target` on the squares in `care`, made if none exists.
    fn signal_for(&mut self, target: &Table, care: Table, order: &[usize]) -> usize {
        let agrees = |&signal: &usize| ((self.signals[signal] ^ *target) & care).is_never();
        if let Some(existing) = [NO, YES].into_iter().chain(0..self.signals.len()).find(agrees) {
            return existing;
        }
        // The cells single out any square, so the order cannot run out before a constant agrees.
        let (condition, rest) = (self.questions[order[0]], &order[1..]);
        if (care & condition).is_never() || (care & !condition).is_never() {
            return self.signal_for(target, care, rest);
        }
        let if_set = self.signal_for(target, care & condition, rest);
        let if_clear = self.signal_for(target, care & !condition, rest);
        if if_set == if_clear {
            return if_set;
        }
        let test = self.signal_for(&condition, !Table::NEVER, &CELLS_FIRST);
        self.signals.push(condition & self.signals[if_set] | !condition & self.signals[if_clear]);
        self.selections.push(Select { test, if_set, if_clear });
        self.signals.len() - 1
    }
}
