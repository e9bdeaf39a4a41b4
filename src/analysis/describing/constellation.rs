//! Groups of objects that come about together, and that people call by one name.

use rustc_hash::FxHashMap;

use super::finder::Object;
use crate::geometry::{Point, Rect};

/// Four of one object, in a cross: its name, theirs, and their distance from its middle in half cells.
const CROSSES: [(&str, &str, i128); 2] =
    [("traffic light", "blinker", 6), ("honey farm", "beehive", 9)];

/// The same objects, but with the members of each such group joined as one.
pub(crate) fn with_constellations(objects: &[Object]) -> Vec<Object> {
    // In half cells, so that it is whole for any size.
    let middle = |area: Rect| Point::new(2 * area.left + area.width, 2 * area.top + area.height);
    let mut unjoined: FxHashMap<Point, &Object> = FxHashMap::default();
    let mut all = Vec::new();
    for object in objects {
        match CROSSES.iter().any(|&(_, member, _)| object.name == Some(member)) {
            true => _ = unjoined.insert(middle(object.bounds), object),
            false => all.push(object.clone()),
        }
    }
    for top in objects {
        let Some(&(name, _, arm)) = CROSSES.iter().find(|it| top.name == Some(it.1)) else {
            continue;
        };
        let places = [(0, 0), (-arm, arm), (arm, arm), (0, 2 * arm)];
        let places = places.map(|(x, y)| middle(top.bounds).offset(x, y));
        if places.iter().all(|place| unjoined.get(place).is_some_and(|it| it.name == top.name)) {
            let members: Vec<_> =
                places.iter().filter_map(|place| unjoined.remove(place)).collect();
            all.push(Object {
                name: Some(name),
                bounds: members.iter().map(|it| it.bounds).fold(top.bounds, Rect::union),
                cells: members.iter().flat_map(|it| it.cells.iter().copied()).collect(),
                ..top.clone()
            });
        }
    }
    all.extend(unjoined.into_values().cloned());
    all
}
