//! What a dot or a pixel shows, as an index into one palette.

use super::theme::{Colours, Rgb, STAIN_COLOURS, STATE_COLOURS};
use crate::rule::Coding;

/// Where several share a pixel or a character, the greatest wins.
///
/// It is one byte and not an enum, so that a busy board is painted by arithmetic, and not by
/// branches that no processor could predict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Paint(pub u8);

impl Paint {
    /// How many ages a live cell has, and a trail. Few enough that most of the screen keeps its
    /// colour from one frame to the next.
    pub const AGES: u8 = 16;
    pub const TRAIL_AGES: u8 = 4;
    /// Far out, a dot's density is its brightness, and how lately it changed is its hue.
    pub const DENSITIES: u8 = 4;
    pub const HUES: u8 = 3;
    const STATES: u8 = STATE_COLOURS as u8;
    const STAINS: u8 = STAIN_COLOURS as u8;

    pub const BACKGROUND: Self = Self(0);
    /// A dead cell that has its place in the grid. It is a dot's paint only.
    pub const EMPTY: Self = Self(1);
    pub const GRID: Self = Self(2);
    pub const PANEL: Self = Self(3);
    /// A trail is a faint wash on a small cell, and a small mark in a large one. So it never has
    /// both the shape and the strength of a live cell.
    const WASH: Self = Self(4);
    const MARK: Self = Self(Self::WASH.0 + Self::TRAIL_AGES);
    /// A stain is a dead cell that has a state of its own, such as an envelope's or a wall.
    const STAIN: Self = Self(Self::MARK.0 + Self::TRAIL_AGES);
    pub const SELECTED: Self = Self(Self::STAIN.0 + Self::STAINS);
    pub const LINE: Self = Self(Self::SELECTED.0 + 1);
    /// A live cell that is about to be moved, or that a preview has gone past.
    pub const FADED: Self = Self(Self::LINE.0 + 1);
    /// The live states, from the last to the first, so that the first wins.
    const STATE: Self = Self(Self::FADED.0 + 1);
    const FAR: Self = Self(Self::STATE.0 + Self::STATES);
    const LIVE: Self = Self(Self::FAR.0 + Self::DENSITIES * Self::HUES);
    /// A cell that a preview foresees.
    pub const FUTURE: Self = Self(Self::LIVE.0 + Self::AGES);
    pub const DYING: Self = Self(Self::FUTURE.0 + 1);
    pub const BORN: Self = Self(Self::DYING.0 + 1);
    /// Ghosts, the cursor and outlines.
    pub const ACCENT: Self = Self(Self::BORN.0 + 1);
    pub const COUNT: usize = Self::ACCENT.0 as usize + 1;

    /// Higher is more recent.
    pub const fn live(youth: u8) -> Self {
        Self(Self::LIVE.0 + youth)
    }

    pub const fn trail(youth: u8) -> Self {
        Self(Self::WASH.0 + youth)
    }

    pub const fn far(density: u8, hue: u8) -> Self {
        Self(Self::FAR.0 + density * Self::HUES + hue)
    }

    /// The paint of a cell in a rule of more than two states.
    pub fn of_state(state: u8, coding: Coding) -> Self {
        let live_states = (coding.states - 1).max(Self::STATES.into());
        match state {
            _ if state == 0 || usize::from(state) >= coding.states => Self::EMPTY,
            _ if !coding.is_alive(state) => Self(Self::STAIN.0 + state / 2 - 1),
            _ => Self(
                Self::FAR.0
                    - 1
                    - (usize::from(state - 1) * usize::from(Self::STATES) / live_states) as u8,
            ),
        }
    }

    /// The colours of a rule's icons take the paints that its states leave free, as far as those go.
    pub fn of_icon_colour(index: u8, states: usize) -> Option<Self> {
        let rank = states - 1 + usize::from(index);
        (rank < STATE_COLOURS).then(|| Self(Self::FAR.0 - 1 - rank as u8))
    }

    #[cfg(test)]
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    fn offset_from(self, first: Self, count: u8) -> Option<u8> {
        self.0.checked_sub(first.0).filter(|&offset| offset < count)
    }

    pub fn youth(self) -> Option<u8> {
        self.offset_from(Self::LIVE, Self::AGES)
    }

    pub fn far_shade(self) -> Option<(u8, u8)> {
        let offset = self.offset_from(Self::FAR, Self::DENSITIES * Self::HUES)?;
        Some((offset / Self::HUES, offset % Self::HUES))
    }

    /// Which of the live states' paints it is, from that of state 1.
    pub fn state_rank(self) -> Option<u8> {
        self.offset_from(Self::STATE, Self::STATES).map(|offset| Self::STATES - 1 - offset)
    }

    /// Which stain it is, from that of state 2.
    pub fn stain_rank(self) -> Option<u8> {
        self.offset_from(Self::STAIN, Self::STAINS)
    }

    /// Whether it stands for cells that are on the board now.
    pub fn is_alive(self) -> bool {
        (Self::STATE..Self::FUTURE).contains(&self)
    }

    /// Whether it stands for cells of any kind, and so is drawn solid.
    pub fn is_lit(self) -> bool {
        self >= Self::FADED
    }

    pub fn is_wash(self) -> bool {
        self.offset_from(Self::WASH, Self::TRAIL_AGES).is_some()
    }

    pub fn is_mark(self) -> bool {
        self == Self::GRID || self.offset_from(Self::MARK, Self::TRAIL_AGES).is_some()
    }

    /// The mark that stands for this trail in a large cell.
    pub(super) fn as_mark(self) -> Self {
        Self(self.0 + Self::TRAIL_AGES)
    }

    pub fn colour(self, colours: &Colours) -> Rgb {
        let (background, share) =
            (colours.background, |at: u8, of: u8| f32::from(at) / f32::from(of - 1));
        if let Some(youth) = self.youth() {
            return colours.live(share(youth, Self::AGES));
        }
        if let Some((density, hue)) = self.far_shade() {
            let strength = 0.5 + 0.5 * share(density, Self::DENSITIES);
            return background.towards(colours.live(share(hue, Self::HUES)), strength);
        }
        if let Some(youth) = self.offset_from(Self::WASH, Self::TRAIL_AGES) {
            return background.towards(colours.trail, 0.07 + 0.13 * share(youth, Self::TRAIL_AGES));
        }
        if let Some(youth) = self.offset_from(Self::MARK, Self::TRAIL_AGES) {
            return background.towards(colours.trail, 0.4 + 0.6 * share(youth, Self::TRAIL_AGES));
        }
        match self {
            _ if let Some(rank) = self.state_rank() => colours.states[usize::from(rank)],
            _ if let Some(rank) = self.stain_rank() => colours.stains[usize::from(rank)],
            Self::GRID => colours.faded(0.085),
            Self::PANEL => colours.faded(0.06),
            Self::SELECTED => background.towards(colours.accent, 0.18),
            Self::LINE => colours.faded(0.5),
            Self::FADED => colours.faded(0.34),
            Self::FUTURE => colours.ink,
            Self::DYING => colours.bad,
            Self::BORN => colours.good,
            Self::ACCENT => colours.accent,
            _ => background,
        }
    }
}

/// The colour of each paint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Palette(pub [Rgb; Paint::COUNT]);

impl Palette {
    pub fn new(colours: &Colours) -> Self {
        Self(std::array::from_fn(|index| Paint(index as u8).colour(colours)))
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|colour| colour.0).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::THEMES;

    #[test]
    fn live_and_dead_are_far_apart_in_every_theme() {
        for theme in &THEMES {
            for background in [Colours::DARK, Rgb::hex(0), Colours::LIGHT] {
                for paint in Paint::all() {
                    let ratio = paint.colour(&theme.on(background)).contrast(background);
                    let allowed = match paint {
                        _ if paint.youth().is_some() => 2.7..f32::MAX,
                        _ if paint.far_shade().is_some() => 1.5..f32::MAX,
                        _ if paint.is_wash() => 1.0..1.3,
                        _ => continue,
                    };
                    assert!(allowed.contains(&ratio), "{} {paint:?}: {ratio}", theme.name);
                }
            }
        }
    }
}
