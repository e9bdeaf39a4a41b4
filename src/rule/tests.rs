use proptest::prelude::*;

use super::*;
use crate::geometry::Point;
use crate::testing::seeded;

fn spelled(text: &str) -> String {
    text.parse::<Rule>().unwrap_or_else(|error| panic!("{error}")).to_string()
}

#[test]
fn every_spelling_of_life_is_life() {
    let map =
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
    let spellings = "b3/s23 B3S23 S23/B3 s23b3 B3/23 23/3 B33/S32 Life \
                     B3/S23:T0,0 B3aceijknqry/S2-a2a3";
    for text in spellings.split(' ').chain([map, &format!("{map}=="), "B3 / S23"]) {
        assert_eq!(spelled(text), "B3/S23", "{text}");
    }
}

#[test]
fn rules_are_written_as_golly_writes_them() {
    for (text, written) in [
        ("/2", "B2/S"),
        ("B2", "B2/S"),
        ("/0", "B0/S"),
        ("day-and-night", "B3678/S34678"),
        ("b3s2-i34q", "B3/S2-i34q"),
        ("B2c2a/S", "B2ac/S"),
        ("B2acek/S1c", "B2-in/S1c"),
        ("B3aceijk/S4aceijkn", "B3-nqry/S4aceijkn"),
        ("b2/s34h", "B2/S34H"),
        ("B2omp/S3-o3oH", "B2/S3H"),
        ("B13/S0v", "B13/S0V"),
        ("w110", "W110"),
        ("Life:t30", "B3/S23:T30,30"),
        ("Life:T30-5,20", "B3/S23:T30-5,20"),
        ("Life:K30,20", "B3/S23:K30,20*"),
        ("Life:K31*+1,20", "B3/S23:K31*,20"),
        ("Life:K30*+1,20", "B3/S23:K30*+1,20"),
        ("LifeHistory:S9", "LifeHistory:S9"),
        ("b3/s23super", "LifeSuper"),
        ("B2/S34Hhistory", "B2/S34HHistory"),
        ("g4b2s345", "345/2/4"),
        ("B2/S345/C4:T20", "345/2/4:T20,20"),
        ("/2/3v", "/2/3V"),
        ("Brian's Brain", "/2/3"),
        ("5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM"),
        ("r2,c1,s9,3-5,b7,8,nm", "R2,C0,S3-5,9,B7-8"),
        ("bugs:T3,40", "R5,C0,M1,S34..58,B34..45,NM:T10,40"),
        ("wireworld", "WireWorld"),
    ] {
        assert_eq!(spelled(text), written);
    }
}

#[test]
fn refusals_name_the_cause() {
    for (text, cause) in [
        ("B9/S23", "cannot have 9"),
        ("B5/S2V", "5 of its 4"),
        ("B1a/S23", "'a' names no arrangement of 1"),
        ("B2-/S", "unexpected '-'"),
        ("345/02/4", "B0"),
        ("/2/257", "256"),
        ("R501,C0,S1,B2", "500"),
        ("R1,C0,S9,B2", "over 8"),
        ("R2,C0,S1,B2:K9,9", ":T or :P"),
        ("W111", "one-dimensional"),
        ("B45/S34L", "triangular"),
        ("M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "Margolus"),
        ("3D5..7/6", "three-dimensional"),
        ("Fadders", "did you mean Faders?"),
        ("Banks-I", "Banks-I.rule"),
        ("MAPAB", "86, 22 or 6"),
        ("Life:T2000000001", "2,000,000,000"),
        ("Life:K0,5", "endless"),
        ("", "expected a rule"),
    ] {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn named_rules_know_their_names() {
    assert!(named_rules().count() >= 90);
    for named in named_rules() {
        let rule: Rule = named.name.parse().unwrap();
        assert_eq!((&rule, rule.name()), (&named.spelling.parse().unwrap(), Some(named.name)));
        assert!(named.character.is_empty() || rule.to_string() == named.spelling);
    }
}

#[test]
fn a_name_is_its_own_rule_or_none() {
    for (name, rule) in [
        ("Conway++", "B3/S234c"),
        ("conway--", "B3/S2-ei3"),
        ("leaplife", "B2n3/S23-q"),
        ("Day_and-Night", "B3678/S34678"),
        ("Conway’s Life", "B3/S23"),
        ("3-4 Life", "B34/S34"),
    ] {
        assert_eq!(spelled(name), rule);
    }
    for name in ["Conway+", "Conway-", "Conway+-3", "Life*", "-Life", "HighLife?", "Life++History"]
    {
        assert!(name.parse::<Rule>().is_err(), "{name}");
    }
}

#[test]
fn a_grid_may_leave_out_what_golly_lets_it() {
    for (suffix, grid) in
        [(":", ""), (":T", ""), (":S", ""), (":T30,", ":T30,30"), (":T,20", ":T0,20")]
    {
        assert_eq!(spelled(&format!("B3/S23{suffix}")), format!("B3/S23{grid}"));
    }
}

#[test]
fn every_arrangement_has_a_letter() {
    let counts = (0..=8).map(|count| hensel::letters_of(Neighbourhood::Moore, count).len());
    assert_eq!(counts.collect::<Vec<_>>(), [0, 2, 6, 10, 13, 10, 6, 2, 0]);
    let unnamed = (0..512).filter(|&square| hensel::letter(Neighbourhood::Moore, square).is_none());
    assert_eq!(unnamed.collect::<Vec<_>>(), [0, CENTRE, 511 - CENTRE, 511]);
}

#[test]
fn grids_glue_their_edges() {
    // From the corner of a 6 by 4 grid (6 by 6 for the sphere).
    for (suffix, outside, inside) in [
        ("T6,4", (-1, 4), (5, 0)),
        ("T6+2,4", (1, 4), (3, 0)),
        ("T6,4+1", (-1, 0), (5, 3)),
        ("K6*,4", (1, -1), (4, 3)),
        ("K6*+1,4", (1, -1), (3, 3)),
        ("K6,4*", (6, 0), (0, 3)),
        ("C6,4", (-1, 1), (5, 2)),
        ("C6,4", (-1, -1), (0, 0)),
        ("S6", (2, -1), (0, 2)),
        ("S6", (6, 2), (2, 5)),
    ] {
        let grid = Grid::parse(suffix).unwrap().unwrap();
        let resolved = grid.resolve(grid.corner() + Point::from(outside));
        assert_eq!(resolved, Some(grid.corner() + Point::from(inside)), "{suffix}");
    }
}

proptest! {
    // Most random text is no rule, and only the cases that are one count towards the 200.
    #![proptest_config(ProptestConfig { max_global_rejects: 100_000, ..seeded(200) })]

    #[test]
    fn any_rule_survives_being_written(rule in crate::testing::any_rule()) {
        prop_assert_eq!(rule.to_string().parse::<Rule>().unwrap(), rule);
    }

    #[test]
    fn further_rules_survive_being_written(rule in crate::testing::any_further_rule()) {
        let mut sources = RuleSources::default();
        sources.add_text(None, rule.file_text().unwrap_or_default(), 0);
        prop_assert_eq!(sources.rule(&rule.to_string()).unwrap(), rule);
    }

    #[test]
    fn whatever_is_accepted_can_be_written(text in "[bsBS/0-9acHVé:TKP,*+-]{0,12}") {
        let Ok(rule) = text.parse::<Rule>() else { return Err(TestCaseError::reject("no rule")) };
        prop_assert_eq!(rule.to_string().parse::<Rule>().unwrap(), rule);
    }
}

#[test]
fn a_rule_file_has_births_only_if_an_empty_cell_can_fill() {
    let has_births = |rule: Rule| match rule.family {
        Family::Custom(tree) => tree.has_births,
        _ => panic!("{rule} is not from a file"),
    };
    assert!(!has_births("WireWorld".parse().unwrap()));
    assert!(has_births("Langtons-Loops".parse().unwrap()));
    // A tree asks about the cell itself last. That node is reached if all four others are on.
    for (last_node, expected) in [("0 1", false), ("1 0", true)] {
        let text = format!(
            "@RULE Any\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=9\n1 0 0\n1 {last_node}\n\
             2 0 0\n2 0 1\n3 2 2\n3 2 3\n4 4 4\n4 4 5\n5 6 7\n"
        );
        assert_eq!(has_births(crate::testing::rule_from_file(&text)), expected);
    }
}
