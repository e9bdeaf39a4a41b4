//! A `@TREE`: three settings, and then one node a line, children first.

use super::{Line, RuleFileError, error_at};
use crate::geometry::Point;
use crate::rule::custom::{CustomRule, Transitions, Tree};
use crate::text::excerpt;

/// NW NE SW SE, then N W E S, then the cell itself. With four neighbours it starts at N.
const INPUTS: [(i128, i128); 9] =
    [(-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (-1, 0), (1, 0), (0, 1), (0, 0)];

pub(super) fn read(heading: usize, lines: &[Line]) -> Result<CustomRule, RuleFileError> {
    let (settings, nodes) =
        lines.split_at(lines.iter().take_while(|it| it.1.contains('=')).count());
    let setting = |key: &str, is_allowed: fn(usize) -> bool, allowed: &str| {
        let value = |&(line, text): &Line| {
            let (_, value) = text.split_once('=').filter(|(name, _)| name.trim() == key)?;
            Some((line, value.trim().parse().ok().filter(|&it| is_allowed(it))))
        };
        match settings.iter().find_map(value) {
            Some((_, Some(value))) => Ok(value),
            Some((line, None)) => error_at(line, format!("{key} must be {allowed}")),
            None => error_at(heading, format!("the tree has no {key}= line")),
        }
    };
    let states = setting("num_states", |it| (2..=256).contains(&it), "from 2 to 256")?;
    let neighbours = setting("num_neighbors", |it| it == 4 || it == 8, "4 or 8")?;
    let count = setting("num_nodes", |it| it > 0, "a number")?;
    let last_line = lines.last().map_or(heading, |it| it.0);
    if nodes.len() != count {
        return error_at(
            last_line,
            format!("num_nodes is {count}, but the nodes below it come to {}", nodes.len()),
        );
    }
    let (mut levels, mut entries) = (Vec::new(), Vec::new());
    for &(line, text) in nodes {
        let numbers: Option<Vec<usize>> =
            text.split_whitespace().map(|it| it.parse().ok()).collect();
        let Some([level @ 1..=9, children @ ..]) =
            numbers.as_deref().filter(|it| it.len() == states + 1)
        else {
            return error_at(
                line,
                format!("cannot read '{}'; expected a level and {states} numbers", excerpt(text)),
            );
        };
        for &child in children {
            entries.push(match level {
                1 if child < states => child,
                1 => return error_at(line, format!("there is no state {child}")),
                _ if levels.get(child) == Some(&(level - 1)) => child * states,
                _ => {
                    return error_at(
                        line,
                        format!("{child} is not an earlier node of level {}", level - 1),
                    );
                }
            } as u32);
        }
        levels.push(*level);
    }
    if levels.last() != Some(&(neighbours + 1)) {
        return error_at(last_line, format!("the last node must be of level {}", neighbours + 1));
    }
    let inputs = INPUTS[8 - neighbours..].iter().copied().map(Point::from).collect();
    Ok(CustomRule::new(
        states,
        inputs,
        Transitions::Tree(Tree { entries, root: ((count - 1) * states) as u32 }),
    ))
}
