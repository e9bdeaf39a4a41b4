//! MCell's rules. The `#GAME` line names a family, which decides how `#RULE` is read.

use std::fmt::Write;

use crate::format::error::{Cause, ReadError};
use crate::format::input::draft::Draft;
use crate::format::input::lines::{Lines, split_tag};
use crate::text::excerpt;

/// How the names start of the families that are not run.
const OTHER_FAMILIES: [&str; 8] =
    ["1-d", "weighted", "cyclic", "neumann", "general binary", "margolus", "special", "user dll"];

/// MCell's table for LifeHistory. A longer table with this start numbers its states differently.
const HISTORY_TABLE: &str = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";

const WIREWORLD: [[u8; 9]; 4] = [[0; 9], [2; 9], [3; 9], [3, 1, 1, 3, 3, 3, 3, 3, 3]];

/// Gives the draft the file's rule. Returns whether the states of its cells are in that other order.
pub(super) fn read(lines: &Lines, draft: &mut Draft) -> Result<bool, ReadError> {
    let tagged = |wanted: &'static str| {
        lines.clone().filter_map(move |line| {
            Some((
                line.number,
                Some(split_tag(line.text())).filter(|(tag, _)| *tag == wanted)?.1.trim(),
            ))
        })
    };
    if let Some((line, rule)) = tagged("#GOLLY").next() {
        return draft.set_rule(split_tag(rule).0).map(|()| false).map_err(|cause| cause.at(line));
    }
    let (game_line, game) = tagged("#GAME").next().unwrap_or_default();
    let family = game.to_lowercase();
    if OTHER_FAMILIES.iter().any(|name| family.starts_with(name)) {
        return Err(Cause::Malformed(format!(
            "MCell's family '{}' is not supported",
            excerpt(game)
        ))
        .at(game_line));
    }
    let (line, first) =
        tagged("#RULE").next().map_or((1, "Life"), |(line, text)| (line, split_tag(text).0));
    let is_table = family == "rules table"
        || (first.matches(',').count() > 8 && !first.contains(char::is_alphabetic));
    // A long table goes on in the next lines.
    let table = String::from_iter(tagged("#RULE").map(|(_, text)| split_tag(text).0));
    match table.strip_prefix(HISTORY_TABLE) {
        Some(more) => {
            return draft
                .set_rule("LifeHistory")
                .map(|()| more.starts_with(','))
                .map_err(|cause| cause.at(line));
        }
        None if is_table => table_rule(&table, draft).and_then(|rule| draft.set_rule(&rule)),
        None if family.starts_with("vote") => {
            vote_rule(first).and_then(|rule| draft.set_rule(&rule))
        }
        None => draft.set_rule(first),
    }
    .map(|()| false)
    .map_err(|cause| cause.at(line))
}

/// The digits are the totals, with the cell itself counted, that give a live cell.
fn vote_rule(digits: &str) -> Result<String, Cause> {
    let totals: Option<Vec<u32>> = digits.chars().map(|digit| digit.to_digit(10)).collect();
    let totals = totals.ok_or_else(|| {
        Cause::Line(excerpt(digits), "the totals of a Vote for Life rule, such as 56789")
    })?;
    let counts = |own: u32| {
        String::from_iter(
            (0..=8).filter(|count| totals.contains(&(count + own))).map(|count| count.to_string()),
        )
    };
    Ok(format!("B{}/S{}", counts(0), counts(1)))
}

/// Three flags, and then ten results for each state, by the number of cells that fire. Returns the
/// rule's spelling, after giving the draft a rule file for it if it needs one.
fn table_rule(text: &str, draft: &mut Draft) -> Result<String, Cause> {
    let numbers: Option<Vec<u8>> =
        text.split(',').filter(|it| !it.is_empty()).map(|it| it.parse::<u8>().ok()).collect();
    let Some([shape @ (1 | 2), counts_itself, odd_states_fire, results @ ..]) =
        numbers.as_deref().filter(|it| it.len() <= 3 + 2560)
    else {
        return Err(Cause::Line(
            excerpt(text),
            "a rules table: 1 or 2, two flags, and ten results for each state",
        ));
    };
    let states = results
        .len()
        .div_ceil(10)
        .max(results.iter().max().map_or(0, |&most| usize::from(most) + 1))
        .max(2);
    let fires = |state: usize| if *odd_states_fire == 0 { state == 1 } else { state % 2 == 1 };
    let neighbours = if *shape == 1 { 8 } else { 4 };
    let result = |state: usize, count: usize| {
        results
            .get(10 * state + count + usize::from(*counts_itself != 0 && fires(state)))
            .copied()
            .unwrap_or(0)
    };
    let table = Vec::from_iter(
        (0..states).map(|state| Vec::from_iter((0..=neighbours).map(|count| result(state, count)))),
    );
    if let [births, survivals] = &table[..] {
        let counts = |results: &[u8]| {
            String::from_iter(
                (0..=neighbours)
                    .filter(|&count| results[count] == 1)
                    .map(|count| count.to_string()),
            )
        };
        return Ok(format!(
            "B{}/S{}{}",
            counts(births),
            counts(survivals),
            if neighbours == 4 { "V" } else { "" }
        ));
    } else if table == WIREWORLD && !fires(3) {
        return Ok("WireWorld".to_owned());
    }
    let name = format!("MCell-{:08x}", crc32_of(text));
    draft.rules.add_text(None, &rule_file(&name, &table, fires), 0);
    Ok(name)
}

fn crc32_of(text: &str) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(text.as_bytes());
    crc.sum()
}

/// A rule file in which a cell in some state, with some number of neighbours that fire, becomes
/// `table[state][number]`.
fn rule_file(name: &str, table: &[Vec<u8>], fires: impl Fn(usize) -> bool) -> String {
    let (states, neighbours) = (table.len(), table[0].len() - 1);
    let neighbourhood = if neighbours == 8 { "Moore" } else { "vonNeumann" };
    let mut text = format!(
        "@RULE {name}\n@TABLE\nn_states:{states}\nneighborhood:{neighbourhood}\nsymmetries:permute\n"
    );
    for (variable, is_firing) in [("firing", true), ("quiet", false)] {
        let members = Vec::from_iter(
            (0..states).filter(|&state| fires(state) == is_firing).map(|state| state.to_string()),
        )
        .join(",");
        (0..neighbours).for_each(|index| _ = writeln!(text, "var {variable}{index}={{{members}}}"));
    }
    for (state, results) in table.iter().enumerate() {
        for (count, result) in
            results.iter().enumerate().filter(|(_, result)| usize::from(**result) != state)
        {
            let ring = (0..neighbours)
                .map(|index| format!("{}{index},", if index < count { "firing" } else { "quiet" }));
            _ = writeln!(text, "{state},{}{result}", String::from_iter(ring));
        }
    }
    text
}
