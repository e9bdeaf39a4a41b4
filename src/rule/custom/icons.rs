//! The small pictures that stand for a rule's states close up.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IconPixel {
    Clear,
    /// The colour of the state.
    Own,
    /// One of [`Icons::colours`].
    Colour(u8),
}

/// Icons of one size.
#[derive(Debug)]
pub(crate) struct IconSet {
    pub side: usize,
    /// The pixels for each state from 1 up, in reading order. A state with no icon has none.
    pub icons: Vec<Vec<IconPixel>>,
}

#[derive(Debug, Default)]
pub(crate) struct Icons {
    pub sets: Vec<IconSet>,
    pub colours: Vec<[u8; 3]>,
}

/// Whether a shape covers a place, measured from the icon's middle so that its edges are at ±1.
type Shape = fn(f32, f32) -> bool;

/// A triangle on a stem, pointing east.
fn arrow(x: f32, y: f32) -> bool {
    if x < -0.15 { y.abs() < 0.25 } else { y.abs() < (1.05 - x) * 0.8 }
}

impl Icons {
    /// An arrow for each state whose name has a point of the compass in it.
    pub(in crate::rule) fn arrows(names: &[Option<String>]) -> Self {
        let shape = |name: &Option<String>| {
            name.as_ref()?.split(|c: char| !c.is_alphabetic()).find_map(|word| {
                match word.to_lowercase().as_str() {
                    "east" => Some(arrow as Shape),
                    "west" => Some(|x, y| arrow(-x, y)),
                    "south" => Some(|x, y| arrow(y, x)),
                    "north" => Some(|x, y| arrow(-y, x)),
                    _ => None,
                }
            })
        };
        Self::of_shapes(&Vec::from_iter(names[1..].iter().map(shape)))
    }

    /// The icons that a rule file can ask for by name.
    pub(in crate::rule) fn named(name: &str, states: usize) -> Option<Self> {
        let shape: Shape = match name {
            "circles" | "hexagons" => |x, y| x.hypot(y) < 1.0,
            "diamonds" => |x, y| x.abs() + y.abs() < 1.0,
            _ => return None,
        };
        Some(Self::of_shapes(&vec![Some(shape); states - 1]))
    }

    fn of_shapes(shapes: &[Option<Shape>]) -> Self {
        let set = |side: usize| {
            let place = |pixel: usize| (2 * pixel + 1) as f32 / side as f32 - 1.0;
            let pixel = |covers: Shape, index: usize| {
                if covers(place(index % side), place(index / side)) {
                    IconPixel::Own
                } else {
                    IconPixel::Clear
                }
            };
            let icon = |shape: &Option<Shape>| {
                shape
                    .iter()
                    .flat_map(|&covers| (0..side * side).map(move |index| pixel(covers, index)))
                    .collect()
            };
            IconSet { side, icons: shapes.iter().map(icon).collect() }
        };
        let sides: &[usize] =
            if shapes.iter().any(Option::is_some) { &[7, 11, 15, 23, 31] } else { &[] };
        Self { sets: sides.iter().copied().map(set).collect(), colours: Vec::new() }
    }

    /// The set that is nearest in size to a cell of this side.
    pub fn nearest_to(&self, side: usize) -> Option<&IconSet> {
        self.sets.iter().min_by_key(|set| set.side.abs_diff(side))
    }
}
