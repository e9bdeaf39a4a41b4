//! A formula as a SAT solver takes it: clauses, each of which needs one true literal.

use std::ops::Not;

/// A variable by its number, or if negative, its opposite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Literal(i32);

impl Literal {
    pub const TRUE: Self = Self(1);
    pub const FALSE: Self = Self(-1);

    pub fn variable(self) -> usize {
        self.0.unsigned_abs() as usize
    }

    pub fn is_positive(self) -> bool {
        self.0 > 0
    }

    pub fn constant(self) -> Option<bool> {
        (self.variable() == 1).then_some(self.is_positive())
    }

    /// The literal that is true when this one has `value`.
    pub fn is(self, value: bool) -> Self {
        if value { self } else { !self }
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(-self.0)
    }
}

pub(super) struct Formula {
    /// The number of the last variable. The first is the constant.
    pub variables: usize,
    literals: Vec<Literal>,
    /// Where each clause ends among the literals.
    ends: Vec<u32>,
}

impl Formula {
    pub fn new() -> Self {
        Self { variables: 1, literals: vec![Literal::TRUE], ends: vec![1] }
    }

    pub fn variable(&mut self) -> Literal {
        self.variables += 1;
        Literal(self.variables as i32)
    }

    pub fn add(&mut self, clause: impl IntoIterator<Item = Literal>) {
        let start = self.literals.len();
        self.literals.extend(clause.into_iter().filter(|&it| it != Literal::FALSE));
        match self.literals[start..].contains(&Literal::TRUE) {
            true => self.literals.truncate(start),
            false => self.ends.push(self.literals.len() as u32),
        }
    }

    /// Requires that the two literals of some pair differ.
    pub fn add_difference(&mut self, pairs: Vec<(Literal, Literal)>) {
        let differs = |(a, b): (Literal, Literal)| {
            let differs = self.variable();
            self.add([!differs, a, b]);
            self.add([!differs, !a, !b]);
            differs
        };
        let any = Vec::from_iter(pairs.into_iter().map(differs));
        self.add(any);
    }

    pub fn clauses(&self) -> impl Iterator<Item = &[Literal]> {
        self.ends.iter().scan(0, |start, &end| {
            Some(&self.literals[std::mem::replace(start, end as usize)..end as usize])
        })
    }
}
