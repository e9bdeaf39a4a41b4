//! The colours of a rule's states: its file's, the usual ones of History and Super, or the theme's.

use super::paint::Paint;
use super::theme::{Colours, Rgb};
use crate::rule::{Family, Marking, Rule};

/// The colours that people know Super's states by, on a dark background. The first three states
/// take the theme's.
const MARKED: [u32; 26] = [
    0, 0, 0, 0xf4f4ff, 0xff3b3b, 0xffe040, 0xc8ccd4, 0xff69b4, 0xb060ff, 0x6ec8ff, 0x7088b8,
    0x40e0d0, 0x20a090, 0xffffff, 0xff6347, 0xfa8072, 0xff9a9a, 0xffa030, 0xf5deb3, 0x20e8f0,
    0xc0c0c0, 0xa8f030, 0xffb6c1, 0x20f090, 0x404048, 0xf040f0,
];

/// The least contrast that a live state has with the background.
const LEAST_CONTRAST: f32 = 1.9;

impl Colours {
    /// The same, with a colour for each of this rule's states.
    pub fn for_rule(mut self, rule: &Rule) -> Self {
        // Where states share a paint, the lowest comes last and so gives it its colour.
        for state in (1..rule.states()).rev().map(|state| state as u8) {
            let (paint, colour) =
                (Paint::of_state(state, rule.coding()), self.of_state(rule, state));
            if let Some(rank) = paint.state_rank() {
                self.states[usize::from(rank)] = self.legible(colour);
                self.state_count = self.state_count.max(rank + 1);
            } else if let Some(rank) = paint.stain_rank() {
                let strength = if state == Marking::WALL { 0.5 } else { 0.34 };
                self.stains[usize::from(rank)] = self.background.towards(colour, strength);
            }
        }
        for (index, &colour) in
            (0..=u8::MAX).zip(rule.custom().into_iter().flat_map(|custom| &custom.icons.colours))
        {
            if let Some(rank) =
                Paint::of_icon_colour(index, rule.states()).and_then(Paint::state_rank)
            {
                self.states[usize::from(rank)] = self.adapted(Rgb(colour), Self::DARK);
            }
        }
        self
    }

    fn of_state(&self, rule: &Rule, state: u8) -> Rgb {
        let index = usize::from(state);
        match (&rule.family, state) {
            (Family::Custom(custom), _) => match custom.colours[index] {
                Some(colour) => {
                    self.adapted(Rgb(colour), custom.colours[0].map_or(Self::DARK, Rgb))
                }
                None => self.adapted(hue_for(state), Self::DARK),
            },
            (Family::Marked { .. }, 1) => self.live(0.8),
            (Family::Marked { .. }, 2) => self.trail,
            (Family::Marked { .. }, _) => self.adapted(Rgb::hex(MARKED[index]), Self::DARK),
            (_, 1) => self.live(1.0),
            // The states after the first are a cell fading away.
            _ => {
                let share = (index as f32 - 1.5) / (rule.states() - 2) as f32;
                self.live((0.7 - share).max(0.0)).towards(self.background, 0.45 * share)
            }
        }
    }

    /// A colour that was chosen for another background. If one is dark and the other light, it keeps
    /// its hue and swaps light for dark, so that what stood out still does.
    fn adapted(&self, Rgb(channels): Rgb, its_background: Rgb) -> Rgb {
        if its_background.is_light() == self.background.is_light() {
            return Rgb(channels);
        }
        let [red, green, blue] = channels;
        let (least, most) = (red.min(green).min(blue), red.max(green).max(blue));
        Rgb(channels.map(|channel| (channel - least) + (u8::MAX - most)))
    }

    fn legible(&self, colour: Rgb) -> Rgb {
        let mut stronger = (0..10).map(|step| colour.towards(self.ink, step as f32 / 10.0));
        stronger.find(|it| it.contrast(self.background) >= LEAST_CONTRAST).unwrap_or(self.ink)
    }
}

/// Steps of the golden angle keep any number of hues well apart.
fn hue_for(state: u8) -> Rgb {
    let angle = (f32::from(state) * 137.5).to_radians();
    let channel = |third: f32| 160.0 + 90.0 * (angle - third * std::f32::consts::TAU / 3.0).cos();
    Rgb([0.0, 1.0, 2.0].map(|third| channel(third) as u8))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::THEMES;

    #[test]
    fn every_state_shows_and_few_states_all_differ() {
        for rule in ["/2/3", "345/2/4", "/2/256", "WireWorld", "Langtons-Loops", "LifeSuper"] {
            let rule: Rule = rule.parse().unwrap();
            for (theme, background) in
                THEMES.iter().flat_map(|it| [(it, Colours::DARK), (it, Colours::LIGHT)])
            {
                let colours = theme.on(background).for_rule(&rule);
                let paints = (1..rule.states()).map(|it| Paint::of_state(it as u8, rule.coding()));
                let mut shown = Vec::new();
                for paint in paints {
                    let colour = paint.colour(&colours);
                    let least = if paint.is_alive() { LEAST_CONTRAST } else { 1.02 };
                    assert!(
                        colour.contrast(background) >= least,
                        "{rule} {} {paint:?}",
                        theme.name
                    );
                    assert!(rule.states() > 8 || !shown.contains(&colour), "{rule} {}", theme.name);
                    shown.push(colour);
                }
            }
        }
    }
}
