//! A theme in the colours that this terminal can show.

use ratatui::style::{Color, Style};

use super::nearest::{nearest_of_16, nearest_of_256};
use crate::render::{Colours, Paint, Rgb};
use crate::tui::abilities::Depth;

/// How far a halo goes from the background to its dots' colour, from the sparsest to the densest.
const HALO_STRENGTHS: [f32; 5] = [0.09, 0.15, 0.22, 0.3, 0.4];

pub(super) struct Styles {
    /// Whether there are enough colours for faint ones: trails, and tinted backgrounds.
    pub is_rich: bool,
    paints: [Style; Paint::COUNT],
    /// How many paints the live states of the rule have.
    pub state_count: u8,
    halos: [[Style; HALO_STRENGTHS.len()]; Paint::HUES as usize],
    pub accent: Style,
    /// Secondary text, then lines and the least important text, then the board's grid.
    pub muted: Style,
    pub faint: Style,
    pub grid: Style,
    pub good: Style,
    pub bad: Style,
    /// Behind a selection on the board, and behind the chosen row of a list.
    pub selection: Style,
    pub chosen: Style,
    /// Behind a character that has both the cursor and live cells.
    pub under_cursor: Style,
    /// Text on a block of the accent colour.
    pub badge: Style,
}

impl Styles {
    pub fn new(colours: Colours, depth: Depth) -> Self {
        let convert = |rgb: Rgb, ansi: u8| match depth {
            Depth::Mono => Color::Reset,
            Depth::Ansi16 => Color::Indexed(ansi),
            Depth::Indexed256 => Color::Indexed(nearest_of_256(rgb)),
            Depth::TrueColour => Color::Rgb(rgb.0[0], rgb.0[1], rgb.0[2]),
        };
        let (is_rich, [old, newborn, accent]) = (depth >= Depth::Indexed256, colours.ansi);
        let plain = Style::new();
        let faded = |strength| {
            if is_rich { plain.fg(convert(colours.faded(strength), 0)) } else { plain.dim() }
        };
        let tinted =
            |share| plain.bg(convert(colours.background.towards(colours.accent, share), 0));
        let accent = plain.fg(convert(colours.accent, accent));
        let style_of = |paint: Paint| {
            let own = |ansi: u8| plain.fg(convert(paint.colour(&colours), ansi));
            match paint {
                _ if let Some(youth) = paint.youth() => own(if youth < 9 { old } else { newborn }),
                // A glyph's dots are small, and need more light than pixels do. Without shades of
                // colour, weight shows density.
                _ if let Some((density, hue)) = paint.far_shade() => {
                    let brighter = Paint::far((density + 1).min(Paint::DENSITIES - 1), hue);
                    let style = plain.fg(convert(
                        brighter.colour(&colours),
                        if hue < 2 { old } else { newborn },
                    ));
                    if !is_rich && density == Paint::DENSITIES - 1 { style.bold() } else { style }
                }
                _ if paint.state_rank().is_some() => {
                    own(nearest_of_16(paint.colour(&colours), &colours))
                }
                // Of 256 colours, only the greys are faint enough for a wash.
                _ if paint.is_wash() && depth != Depth::TrueColour => faded(0.07),
                Paint::GRID => faded(0.17),
                Paint::FADED => faded(0.42),
                Paint::FUTURE if !is_rich => plain,
                Paint::DYING => own(1),
                Paint::ACCENT => accent,
                _ if is_rich => own(0),
                _ => plain.dim(),
            }
        };
        let halo = |hue: usize, strength: f32| {
            let tint = Paint::far(Paint::DENSITIES - 1, hue as u8).colour(&colours);
            match depth {
                Depth::TrueColour => {
                    plain.bg(convert(colours.background.towards(tint, strength), 0))
                }
                _ => plain.bg(convert(colours.faded(0.7 * strength), 0)),
            }
        };
        Self {
            is_rich,
            state_count: colours.state_count,
            halos: std::array::from_fn(|hue| HALO_STRENGTHS.map(|strength| halo(hue, strength))),
            paints: std::array::from_fn(|index| style_of(Paint(index as u8))),
            accent,
            muted: if is_rich { faded(0.66) } else { plain },
            faint: faded(0.42),
            grid: faded(0.17),
            good: plain.fg(convert(colours.good, 2)),
            bad: plain.fg(convert(colours.bad, 1)),
            under_cursor: tinted(0.45),
            selection: tinted(0.2),
            chosen: if is_rich { tinted(0.2).bold() } else { plain.reversed() },
            badge: accent.reversed(),
        }
    }

    pub fn of(&self, paint: Paint) -> Style {
        self.paints[usize::from(paint.0)]
    }

    /// What goes behind a character of far dots, whose `weight` is up to 32 when all are dense.
    pub fn halo(&self, weight: u8, hue: u8) -> Style {
        let level = usize::from(weight / 6).checked_sub(1);
        level.map_or(Style::new(), |level| self.halos[usize::from(hue)][level])
    }

    pub fn colour(&self, paint: Paint) -> Color {
        self.of(paint).fg.unwrap_or_default()
    }

    /// A character that is all of one paint. Shading tells apart what colour alone may not.
    pub fn solid(&self, paint: Paint) -> char {
        match paint {
            Paint::FUTURE => '▒',
            _ if let Some(rank) = paint.state_rank().filter(|_| !self.is_rich) => {
                let shade = 4 * usize::from(rank) / usize::from(self.state_count.max(rank + 1));
                ['█', '▓', '▒', '░'][shade]
            }
            Paint::ACCENT if !self.is_rich => '▓',
            Paint::FADED if !self.is_rich => '░',
            _ => '█',
        }
    }

    /// The colour of keys in hints, and of graphs.
    pub fn highlight(&self) -> Style {
        self.of(Paint::live(Paint::AGES * 2 / 3))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_theme_keeps_to_the_colours_of_its_depth() {
        let is_within = |colour: Color, depth: Depth| match depth {
            Depth::Mono => colour == Color::Reset,
            Depth::Ansi16 => matches!(colour, Color::Indexed(..16)),
            Depth::Indexed256 => matches!(colour, Color::Indexed(16..)),
            Depth::TrueColour => matches!(colour, Color::Rgb(..)),
        };
        for theme in &crate::render::THEMES {
            for depth in [Depth::Mono, Depth::Ansi16, Depth::Indexed256, Depth::TrueColour] {
                for background in [Colours::DARK, Colours::LIGHT] {
                    let styles = Styles::new(theme.on(background), depth);
                    let text = [styles.accent, styles.good, styles.bad].map(|it| it.fg.unwrap());
                    let live: Vec<_> =
                        (0..Paint::AGES).map(|youth| styles.colour(Paint::live(youth))).collect();
                    let all = live.iter().copied().chain(text);
                    assert!(all.clone().all(|colour| is_within(colour, depth)), "{}", theme.name);
                    let is_distinct = !live.contains(&text[0]);
                    assert_eq!(is_distinct, depth != Depth::Mono, "{} {depth:?}", theme.name);
                }
            }
        }
    }
}
