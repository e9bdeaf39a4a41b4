//! The kinds of rule, and how each one's states are stored.

use std::sync::Arc;

use super::{CustomRule, Marking, Neighbourhood, RangeRule, Table};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Family {
    TwoState(Table),
    /// Only state 1 counts as a neighbour. A cell that would die passes through the other states.
    Generations {
        table: Table,
        states: usize,
    },
    /// History and Super: the odd states run by `table`, and the rest of a state is a mark.
    Marked {
        table: Table,
        neighbourhood: Neighbourhood,
        marking: Marking,
    },
    /// Larger than Life, and HROT.
    Range(Arc<RangeRule>),
    /// From a rule file, or one of von Neumann's family, or an Investigator rule.
    Custom(Arc<CustomRule>),
}

impl Family {
    pub fn states(&self) -> usize {
        match self {
            Self::TwoState(_) => 2,
            Self::Generations { states, .. } => *states,
            Self::Marked { marking, .. } => marking.states(),
            Self::Range(range) => range.states,
            Self::Custom(custom) => custom.states,
        }
    }

    /// The two-state table that it is, or is built on.
    pub fn base(&self) -> Option<Table> {
        match *self {
            Self::TwoState(table)
            | Self::Generations { table, .. }
            | Self::Marked { table, .. } => Some(table),
            Self::Range(_) | Self::Custom(_) => None,
        }
    }

    /// Whether its live cells run by a two-state table, so that they form objects as Life's do.
    pub fn is_like_life(&self) -> bool {
        matches!(self, Self::TwoState(_) | Self::Marked { .. })
    }

    /// Roughly the work of stepping a block of cells, where Life's is 1.
    pub fn cost(&self) -> u64 {
        match self {
            Self::TwoState(table) if table.counts(Neighbourhood::Moore).is_some() => 1,
            Self::TwoState(_) | Self::Generations { .. } => 3,
            Self::Marked { .. } | Self::Custom(_) => 12,
            Self::Range(range) => 16 + range.reach().0.pow(2) as u64,
        }
    }

    pub fn coding(&self) -> Coding {
        Coding { states: self.states(), are_even_dead: matches!(self, Self::Marked { .. }) }
    }
}

/// How a state is split into one bit for each plane of a field: its *code*.
///
/// Bit 0 says whether the cell is alive, and the higher bits tell apart the states that agree in
/// that. State 1 has code 1 in every rule, so two-state cells mean the same everywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Coding {
    pub states: usize,
    /// In History and Super only the odd states are alive. Elsewhere all but 0 are.
    pub are_even_dead: bool,
}

impl Coding {
    pub fn planes(self) -> usize {
        self.code((self.states - 1) as u8).ilog2() as usize + 1
    }

    #[inline(always)]
    pub fn is_alive(self, state: u8) -> bool {
        state & if self.are_even_dead { 1 } else { u8::MAX } != 0
    }

    /// The code without its bit 0.
    #[inline(always)]
    pub fn upper(self, state: u8) -> u8 {
        if self.are_even_dead { state >> 1 } else { state.saturating_sub(1) }
    }

    pub fn code(self, state: u8) -> u16 {
        u16::from(self.upper(state)) << 1 | u16::from(self.is_alive(state))
    }

    #[inline(always)]
    pub fn state(self, code: u16) -> u8 {
        (if self.are_even_dead { code } else { (code >> 1) + (code & 1) }) as u8
    }
}
