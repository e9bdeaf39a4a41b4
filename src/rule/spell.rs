//! Writing a rule in the plainest notation that can express it.

use base64::Engine;

use super::parse::MAP_BASE64;
use super::table::{CENTRE, LIFE, Neighbourhood, Table};
use super::{Family, hensel};
use crate::geometry::Isometry;

pub(super) fn spell(family: &Family) -> String {
    match family {
        Family::TwoState(table) => {
            let wolfram_number = (0..8).map(|above| u8::from(table.get(above << 6)) << above).sum();
            let is_wolfram = !table.get(0) && *table == Table::wolfram(wolfram_number);
            by_lists(table, &Neighbourhood::ALL)
                .or_else(|| is_wolfram.then(|| format!("W{wolfram_number}")))
                .unwrap_or_else(|| as_map(table, Neighbourhood::Moore))
        }
        Family::Generations { table, states } => {
            let Some(lists) = by_lists(table, &Neighbourhood::ALL) else {
                return format!("{}/{states}", as_map(table, Neighbourhood::Moore));
            };
            let (halves, suffix) = lists.split_at(lists.trim_end_matches(['H', 'V']).len());
            let (birth, survival) = halves[1..].split_once("/S").unwrap_or_default();
            format!("{survival}/{birth}/{states}{suffix}")
        }
        Family::Marked { table, neighbourhood, marking } => {
            before_suffix(table, *neighbourhood) + marking.suffix()
        }
        Family::Range(range) => range.spelling.clone(),
        Family::Custom(custom) => custom.name.clone(),
    }
}

/// The rule before a suffix such as History. It keeps its neighbourhood, which also says how far a
/// wall reaches.
pub(super) fn before_suffix(table: &Table, neighbourhood: Neighbourhood) -> String {
    let name = (*table == *LIFE).then(|| "Life".to_owned());
    name.or_else(|| by_lists(table, &[neighbourhood]))
        .unwrap_or_else(|| as_map(table, neighbourhood))
}

/// As births and survivals in the first of these neighbourhoods that can express it.
fn by_lists(table: &Table, neighbourhoods: &[Neighbourhood]) -> Option<String> {
    let is_isotropic = || {
        neighbourhoods.contains(&Neighbourhood::Moore)
            && Isometry::all(false).all(|turn| table.respects(turn))
    };
    let with_letters = || format!("B{}/S{}", by_letters(table, 0), by_letters(table, CENTRE));
    let totalistic = neighbourhoods.iter().find_map(|&it| by_counts(table, it));
    totalistic.or_else(|| is_isotropic().then(with_letters))
}

fn as_map(table: &Table, neighbourhood: Neighbourhood) -> String {
    let unused = !(neighbourhood.mask() | CENTRE);
    let entries: Vec<bool> =
        (0..512).filter(|it| it & unused == 0).map(|it| table.get(it)).collect();
    let byte = |bits: &[bool]| bits.iter().fold(0, |byte, &bit| byte << 1 | u8::from(bit));
    format!("MAP{}", MAP_BASE64.encode(entries.chunks(8).map(byte).collect::<Vec<u8>>()))
}

fn by_counts(table: &Table, neighbourhood: Neighbourhood) -> Option<String> {
    let [birth, survival] = table.counts(neighbourhood)?.map(|set| {
        (0..=8)
            .filter(|count| set >> count & 1 == 1)
            .map(|count| count.to_string())
            .collect::<String>()
    });
    let suffix = match neighbourhood {
        Neighbourhood::Moore => "",
        Neighbourhood::VonNeumann => "V",
        Neighbourhood::Hexagonal => "H",
    };
    Some(format!("B{birth}/S{survival}{suffix}"))
}

fn by_letters(table: &Table, centre: usize) -> String {
    let moore = Neighbourhood::Moore;
    let mut list = String::new();
    for count in 0..=8 {
        let accepted: Vec<Option<char>> = (0..512)
            .filter(|&s| s & CENTRE == centre && moore.count(s) == count && table.get(s))
            .map(|square| hensel::letter(moore, square))
            .collect();
        if accepted.is_empty() {
            continue;
        }
        let (present, absent): (String, String) =
            hensel::letters_of(moore, count).iter().partition(|&&c| accepted.contains(&Some(c)));
        list += &match absent.len() {
            0 => count.to_string(),
            missing if missing + 1 < present.len() => format!("{count}-{absent}"),
            _ => format!("{count}{present}"),
        };
    }
    list
}
