//! Colour themes, each for a dark and for a light background.

use crate::text::excerpt;

/// In a rule of more live states than this, neighbouring ones share a colour.
pub(super) const STATE_COLOURS: usize = 64;
/// The dead states of Super, other than 0.
pub(super) const STAIN_COLOURS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rgb(pub [u8; 3]);

impl Rgb {
    pub const fn hex(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self([red, green, blue])
    }

    /// How unlike `other` it is: the square of the distance between them.
    pub fn distance_squared(self, other: Self) -> u32 {
        self.0.iter().zip(other.0).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    }

    /// This colour moved `share` of the way to `other`.
    pub fn towards(self, other: Self, share: f32) -> Self {
        let mix =
            |a: u8, b: u8| (f32::from(a) + (f32::from(b) - f32::from(a)) * share).round() as u8;
        Self(std::array::from_fn(|channel| mix(self.0[channel], other.0[channel])))
    }

    /// The ratio of two colours' luminances, as the web's accessibility guidelines define it.
    pub fn contrast(self, other: Self) -> f32 {
        let [a, b] = [self, other].map(|Self(channels)| {
            let [red, green, blue] = channels.map(|it| (f32::from(it) / 255.0).powf(2.2));
            0.05 + 0.2126 * red + 0.7152 * green + 0.0722 * blue
        });
        a.max(b) / a.min(b)
    }

    pub fn is_light(self) -> bool {
        let [red, green, blue] = self.0.map(u32::from);
        2 * red + 7 * green + blue > 10 * 128
    }
}

/// A set of colours: `aurora`, `ember`, `moss`, `orchid` or `ink`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theme {
    pub(crate) name: &'static str,
    /// Old, settling and newborn cells, then trails, then the accent.
    dark: [u32; 5],
    light: [u32; 5],
    /// Old and newborn cells, then the accent, among the 16 standard colours: dark, then light.
    ansi: [[u8; 3]; 2],
}

pub(crate) static THEMES: [Theme; 5] = [
    Theme {
        name: "aurora",
        dark: [0x7c6cf5, 0x22b8e6, 0x8dfcc8, 0x4f46e5, 0xffc857],
        light: [0x4c2fb8, 0x0a72c4, 0x00a578, 0x7aa2f7, 0xc2410c],
        ansi: [[6, 10, 11], [4, 2, 1]],
    },
    Theme {
        name: "ember",
        dark: [0xc2385a, 0xff7a2f, 0xffe9a3, 0xb91c3c, 0x67e8f9],
        light: [0x6b1230, 0xc42b1c, 0xee7d00, 0xfb923c, 0x0e7490],
        ansi: [[9, 11, 14], [5, 1, 4]],
    },
    Theme {
        name: "moss",
        dark: [0x2e8b6b, 0x6fcf4f, 0xedff9e, 0x1f8a54, 0xff9ecb],
        light: [0x134e3a, 0x1c8a3c, 0x74a800, 0x7bd88f, 0xbe185d],
        ansi: [[2, 10, 13], [0, 2, 5]],
    },
    Theme {
        name: "orchid",
        dark: [0x6f6cf0, 0xe05bd0, 0xffd3e6, 0x9333ea, 0x6ef0c8],
        light: [0x37309e, 0x9d1fb0, 0xec407a, 0xd8a0f5, 0x047857],
        ansi: [[5, 13, 10], [4, 5, 2]],
    },
    Theme {
        name: "ink",
        dark: [0x8a8f98, 0xc3c7cf, 0xffffff, 0x6b7280, 0xff6b5e],
        light: [0x6b7078, 0x383c44, 0x000000, 0xa8aeb8, 0xd92d20],
        ansi: [[7, 15, 9], [8, 0, 1]],
    },
];

impl Theme {
    /// The theme of this name, in any letter case.
    pub fn find(name: &str) -> Option<&'static Self> {
        Self::named(name).ok()
    }

    /// Every theme.
    pub fn all() -> &'static [Self] {
        &THEMES
    }

    /// The name that [`find`](Self::find) takes.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The theme of this name, or a message that lists the themes.
    pub(crate) fn named(name: &str) -> Result<&'static Self, String> {
        THEMES.iter().find(|theme| theme.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names: Vec<_> = THEMES.iter().map(|theme| theme.name).collect();
            format!("no theme is called '{}'; the themes are {}", excerpt(name), names.join(", "))
        })
    }

    pub(crate) fn next(&self) -> &'static Self {
        let index = THEMES.iter().position(|theme| theme == self).unwrap_or(0);
        &THEMES[(index + 1) % THEMES.len()]
    }

    pub(crate) fn on(&self, background: Rgb) -> Colours {
        let light = background.is_light();
        let [old, settling, newborn, trail, accent] =
            if light { self.light } else { self.dark }.map(Rgb::hex);
        let ink = Rgb::hex(if light { 0x101216 } else { 0xe8eaf0 });
        let [good, bad] =
            if light { [0x15803d, 0xc81e1e] } else { [0x5ee08a, 0xff6b6b] }.map(Rgb::hex);
        Colours {
            background,
            ink,
            accent,
            good,
            bad,
            ansi: self.ansi[usize::from(light)],
            live: [old, settling, newborn],
            trail,
            states: [settling; _],
            stains: [background; _],
            state_count: 0,
        }
    }
}

/// A theme on a particular background.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Colours {
    pub background: Rgb,
    pub ink: Rgb,
    pub accent: Rgb,
    pub good: Rgb,
    pub bad: Rgb,
    pub trail: Rgb,
    pub ansi: [u8; 3],
    live: [Rgb; 3],
    /// These three are for a rule of many states, and [`Self::for_rule`] fills them in.
    pub(super) states: [Rgb; STATE_COLOURS],
    pub(super) stains: [Rgb; STAIN_COLOURS],
    /// How many of `states` are in use.
    pub state_count: u8,
}

impl Colours {
    pub const DARK: Rgb = Rgb::hex(0x0b0d14);
    pub const LIGHT: Rgb = Rgb::hex(0xffffff);

    /// A live cell, from long settled at 0 to newborn at 1.
    pub fn live(&self, youth: f32) -> Rgb {
        let [old, settling, newborn] = self.live;
        if youth < 0.55 {
            old.towards(settling, youth / 0.55)
        } else {
            settling.towards(newborn, (youth - 0.55) / 0.45)
        }
    }

    /// Text and lines, from invisible at 0 to full strength at 1.
    pub fn faded(&self, strength: f32) -> Rgb {
        self.background.towards(self.ink, strength)
    }
}
