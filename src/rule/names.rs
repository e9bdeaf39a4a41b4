//! Well-known rules.

use crate::text::name_key;

pub(crate) struct NamedRule {
    pub name: &'static str,
    pub spelling: &'static str,
    #[cfg_attr(not(feature = "app"), expect(dead_code, reason = "only the program shows it"))]
    pub character: &'static str,
}

const fn named(name: &'static str, spelling: &'static str, character: &'static str) -> NamedRule {
    NamedRule { name, spelling, character }
}

pub(crate) const NAMED_RULES: &[NamedRule] = &[
    named("Life", "B3/S23", "Conway's original"),
    named("HighLife", "B36/S23", "like Life, with a small replicator"),
    named("Day & Night", "B3678/S34678", "live and dead regions behave alike"),
    named("Seeds", "B2/S", "nothing survives, yet nearly all explodes"),
    named("Life without Death", "B3/S012345678", "ink blots that grow ladders"),
    named("2x2", "B36/S125", "blocks that evolve as blocks"),
    named("34 Life", "B34/S34", "small oscillators, then an explosion"),
    named("Amoeba", "B357/S1358", "restless blobs"),
    named("Anneal", "B4678/S35678", "regions smooth out like oil and water"),
    named("Assimilation", "B345/S4567", "lasting diamonds"),
    named("Coagulations", "B378/S235678", "a spreading clot"),
    named("Coral", "B3/S45678", "slow growth with a reef's texture"),
    named("Diamoeba", "B35678/S5678", "diamonds with wavering edges"),
    named("DotLife", "B3/S023", "Life where lone cells last"),
    named("DryLife", "B37/S23", "like Life, but soups keep growing"),
    named("EightLife", "B3/S238", "Life where a buried cell lasts"),
    named("Flock", "B3/S12", "settles quickly into pairs"),
    named("Fredkin", "B1357/S02468", "every pattern makes nine copies of itself"),
    named("Gnarl", "B1/S1", "one cell grows into lace"),
    named("HoneyLife", "B38/S238", "close to Life, rich in honey farms"),
    named("Live Free or Die", "B2/S0", "only lone cells survive"),
    named("Long Life", "B345/S5", "oscillators of very long period"),
    named("Maze", "B3/S12345", "grows corridors"),
    named("Mazectric", "B3/S1234", "grows long straight corridors"),
    named("Morley", "B368/S245", "slow natural spaceships and puffers"),
    named("Pedestrian Life", "B38/S23", "close to Life, with natural guns"),
    named("Pseudo Life", "B357/S238", "looks like Life but shares few objects"),
    named("Replicator", "B1357/S1357", "every pattern makes eight copies of itself"),
    named("Serviettes", "B234/S", "small seeds grow into Persian rugs"),
    named("Stains", "B3678/S235678", "spreads a little, then sets"),
    named("Walled Cities", "B45678/S2345", "busy districts inside still walls"),
    named("tlife", "B3/S2-i34q", "isotropic; the T-tetromino flies"),
    named("Just Friends", "B2-a/S12", "isotropic; lines and knots"),
    named("Hexagonal Life", "B2/S34H", "six neighbours, many oscillators"),
    named("AntiLife", "B0123478/S01234678", "Life with black and white swapped"),
];

const OTHER_NAMES: &[(&str, &str)] = &[
    ("Conway", "B3/S23"),
    ("Conway's Life", "B3/S23"),
    ("Game of Life", "B3/S23"),
    ("Conway's Game of Life", "B3/S23"),
    ("DayNight", "B3678/S34678"),
    ("Move", "B368/S245"),
    ("LWoD", "B3/S012345678"),
];

pub(super) fn spelling_of(name: &str) -> Option<&'static str> {
    let key = name_key(name);
    let names = NAMED_RULES.iter().map(|rule| (rule.name, rule.spelling));
    let mut names = names.chain(OTHER_NAMES.iter().copied());
    names.find(|(known, _)| name_key(known) == key).map(|(_, spelling)| spelling)
}
