//! History and Super: what becomes of the marks on a two-state rule's cells.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Marking {
    /// The first seven states of Super.
    History,
    Super,
}

impl Marking {
    /// The state that never changes, and kills the live cells beside it.
    pub const WALL: u8 = 6;

    pub fn states(self) -> usize {
        match self {
            Self::History => 7,
            Self::Super => 26,
        }
    }

    pub(super) fn suffix(self) -> &'static str {
        match self {
            Self::History => "History",
            Self::Super => "Super",
        }
    }

    /// A cell's next state. `is_on` is what the base rule says of it, and `around` has a bit for each
    /// state that one of its neighbours is in.
    pub fn next(self, state: u8, is_on: bool, around: u32) -> u8 {
        const LIVE: u32 = 0xaaaa_aaaa;
        let has = |states: u32| around & states != 0;
        let is_walled = has(1 << Self::WALL);
        let lives = is_on && !is_walled;
        match state {
            Self::WALL => state,
            7 | 8 | 13.. if is_walled => 0,
            4 if is_on => 3,
            8 if is_on => 7,
            _ if state % 2 == 1 && lives => state,
            _ if state.is_multiple_of(2) && is_on => self.newborn(around & LIVE),
            1 | 9 | 11 | 3 | 7 => state + 1,
            5 => 4,
            13.. if state % 2 == 1 => 0,
            14 => 0,
            16 if has(LIVE | 1 << 14) => 14,
            18 if has(1 << 22) => 22,
            20 if has(1 << 18) => 18,
            22 if has(1 << 20) => 20,
            24 if has(LIVE | 1 << 14 | 1 << 18) => 18,
            _ => state,
        }
    }

    /// The state of a cell that is born among live cells in these `parents` states.
    fn newborn(self, parents: u32) -> u8 {
        let only = |states: u32| states.is_power_of_two().then(|| states.ilog2() as u8);
        let beside = |state: u32| only(parents ^ 1 << state).filter(|_| parents & 1 << state != 0);
        match (only(parents), beside(3), beside(7)) {
            _ if self == Self::History => 1,
            (Some(state @ 9..), ..) | (_, Some(state @ 13..), _) | (.., Some(state @ (9 | 11))) => {
                state
            }
            _ if parents & (1 << 1 | 1 << 3 | 1 << 5 | 1 << 9 | 1 << 11) == 0 => 13,
            _ => 1,
        }
    }
}
