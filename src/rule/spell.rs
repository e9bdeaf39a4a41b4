//! Writing a table in the plainest notation that can express it.

use base64::Engine;

use super::hensel;
use super::parse::MAP_BASE64;
use super::table::{CENTRE, Neighbourhood, Table};
use crate::geometry::Orientation;

pub(super) fn spell(table: &Table) -> String {
    let wolfram_number = (0..8).map(|above| u8::from(table.get(above << 6)) << above).sum();
    if let Some(totalistic) = Neighbourhood::ALL.into_iter().find_map(|n| by_counts(table, n)) {
        totalistic
    } else if Orientation::all().all(|orientation| table.respects(orientation)) {
        format!("B{}/S{}", by_letters(table, 0), by_letters(table, CENTRE))
    } else if !table.get(0) && *table == Table::wolfram(wolfram_number) {
        format!("W{wolfram_number}")
    } else {
        let byte =
            |index: usize| (0..8).fold(0, |b, bit| b << 1 | u8::from(table.get(8 * index + bit)));
        format!("MAP{}", MAP_BASE64.encode((0..64).map(byte).collect::<Vec<u8>>()))
    }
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
