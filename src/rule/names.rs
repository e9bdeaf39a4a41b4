//! Well-known rules.

use crate::text::excerpt;

#[derive(Clone, Copy)]
pub(crate) struct NamedRule {
    pub name: &'static str,
    pub spelling: &'static str,
    pub character: &'static str,
}

const fn named(name: &'static str, spelling: &'static str, character: &'static str) -> NamedRule {
    NamedRule { name, spelling, character }
}

const DESCRIBED_RULES: &[NamedRule] = &[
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

/// Rules that are known by name, and have no description here.
const MORE_RULES: &[(&str, &str)] = &[
    ("2x2 2", "B3678/S1258"),
    ("Bacteria", "B34/S456"),
    ("Blinkers", "B345/S2"),
    ("Castles", "B3678/S135678"),
    ("Cheerios", "B35678/S34567"),
    ("Corrosion of Conformity", "B3/S124"),
    ("Dance", "B34/S35"),
    ("DrighLife", "B367/S23"),
    ("DryFlock", "B37/S12"),
    ("EightFlock", "B3/S128"),
    ("Electrified Maze", "B45/S12345"),
    ("Feux", "B1358/S0247"),
    ("Fuzz", "B1/S014567"),
    ("Gems", "B3457/S4568"),
    ("Gems Minor", "B34578/S456"),
    ("Geology", "B3578/S24678"),
    ("Grounded Life", "B35/S23"),
    ("H-Trees", "B1/S012345678"),
    ("HighFlock", "B36/S12"),
    ("Holstein", "B35678/S4678"),
    ("HoneyFlock", "B38/S128"),
    ("Iceballs", "B25678/S5678"),
    ("Invertamaze", "B028/S0124"),
    ("IronFlock", "B36/S128"),
    ("IronLife", "B36/S238"),
    ("Life SkyHigh", "B368/S236"),
    ("LowDeath", "B368/S238"),
    ("LowLife", "B3/S13"),
    ("Majority", "B45678/S5678"),
    ("Maze with Mice", "B37/S12345"),
    ("Mazectric with Mice", "B37/S1234"),
    ("Neon Blobs", "B08/S4"),
    ("Never Happy", "B345/S0456"),
    ("Pedestrian Flock", "B38/S12"),
    ("Plow World", "B378/S012345678"),
    ("Rings 'n' Slugs", "B56/S14568"),
    ("Shoots and Roots", "B3/S245678"),
    ("Slow Blob", "B367/S125678"),
    ("Snakeskin", "B1/S134567"),
    ("SnowLife", "B3/S1237"),
    ("Star Trek", "B3/S0248"),
    ("Virus", "B36/S235"),
    ("Vote", "B5678/S45678"),
    ("Parity", "B13/S13V"),
    ("HighHexLife", "B25/S34H"),
    ("Best Friends", "B2ce3aiy/S12aei3r"),
    ("Conway++", "B3/S234c"),
    ("Conway--", "B3/S2-ei3"),
    ("DLife", "B3-n/S23"),
    ("Glimmering Garden", "B3-jknr4ity5ijk6i8/S23-a4city6c7c"),
    ("Goat Flock", "B2in3/S123a"),
    ("klife", "B34n/S23"),
    ("LambdaLife", "B3-k/S2-i3-k4cen"),
    ("LeapLife", "B2n3/S23-q"),
    ("Mooselife", "B34kz5e7c/S23-a4ityz5k"),
    ("Movostill", "B2i3acijk6i/S23-a4"),
    ("Snowflakes", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"),
    ("Travelling Ts", "B3/S23-a5"),
];

/// Other names for the rules above.
const ALIASES: &[(&str, &str)] = &[
    ("Conway", "B3/S23"),
    ("Conway's Life", "B3/S23"),
    ("Game of Life", "B3/S23"),
    ("Conway's Game of Life", "B3/S23"),
    ("DayNight", "B3678/S34678"),
    ("Move", "B368/S245"),
    ("LWoD", "B3/S012345678"),
    ("Flakes", "B3/S012345678"),
    ("3/4 Life", "B34/S34"),
    ("Persian Rug", "B234/S"),
    ("Pulsar Life", "B3/S238"),
    ("Replicator 2", "B1357/S02468"),
    ("Vote 4/5", "B4678/S35678"),
];

const BUGS: &str = "R5,C0,M1,S34..58,B34..45,NM";

/// Rules of many states or of long range. A spelling that is no notation is a built-in rule file.
const FURTHER_RULES: &[NamedRule] = &[
    named("Brian's Brain", "/2/3", "sparks that fly for ever"),
    named("Star Wars", "345/2/4", "ships, and walls that fire them"),
    named("Fireworks", "2/13/21", "bursts that set each other off"),
    named("Frogs", "12/34/3", "small things that hop"),
    named("Lava", "12345/45678/8", "molten streams in a crust"),
    named("Swirl", "23/34/8", "turning spirals"),
    named("Bombers", "345/24/25", "ships with long smoke trails"),
    named("Transers", "345/26/5", "large structured ships"),
    named("WireWorld", "WireWorld", "electrons on wires, for circuits"),
    named("Langton's ant", "Langtons-Ant", "one ant turns by the colour under it"),
    named("Langton's loops", "Langtons-Loops", "loops that copy themselves"),
    named("Von Neumann's rule", "JvN29", "wires that build machines"),
    named("Nobili's rule", "Nobili32", "von Neumann's, with crossings"),
    named("Hutton's rule", "Hutton32", "von Neumann's, with a simpler arm"),
    named("Bugs", BUGS, "soft blobs that swim"),
    named("Wide Majority", "R4,C0,M1,S41..81,B41..81,NM", "smooth continents"),
    named("Waffle", "R7,C0,M1,S100..200,B75..170,NM", "a growing lattice"),
    named("Globe", "R8,C0,M0,S163..223,B74..252,NM", "pulsing rings"),
    named("Life with history", "LifeHistory", "Life, showing where cells have been"),
];

/// Rules of many states that MCell made known. They give way to any rule file of the same name.
const LAST_RESORTS: &[(&str, &str)] = &[
    ("Banners", "2367/3457/5"),
    ("BelZhab", "23/23/8"),
    ("BelZhab Sediment", "145678/23/8"),
    ("Bloomerang", "234/34678/24"),
    ("Brain 6", "6/246/3"),
    ("Bugsmovie", "R10,C0,M1,S123..212,B123..170,NM"),
    ("Burst", "0235678/3468/9"),
    ("Burst II", "235678/3468/9"),
    ("Caterpillars", "124567/378/4"),
    ("Chenille", "05678/24567/6"),
    ("Circuit Genesis", "2345/1234/8"),
    ("Cooties", "23/2/8"),
    ("Ebb & Flow", "012478/36/18"),
    ("Ebb & Flow II", "012468/37/18"),
    ("Faders", "2/2/25"),
    ("Flaming Starbows", "347/23/8"),
    ("Frozen Spirals", "356/23/6"),
    ("Glisserati", "035678/245678/7"),
    ("Glissergy", "035678/245678/5"),
    ("Lines", "012345/458/3"),
    ("Living on the Edge", "345/3/6"),
    ("Majorly", "R7,C0,M1,S113..225,B113..225,NM"),
    ("Meteor Guns", "01245678/3/8"),
    ("Modern Art", "R10,C255,M1,S2..3,B3..3,NM"),
    ("Nova", "45678/2478/25"),
    ("OrthoGo", "3/2/4"),
    ("Prairie on Fire", "345/34/6"),
    ("RainZha", "2/23/8"),
    ("Rake", "3467/2678/6"),
    ("SediMental", "45678/25678/4"),
    ("Snake", "03467/25/6"),
    ("SoftFreeze", "13458/38/6"),
    ("Spirals", "2/234/5"),
    ("Sticks", "3456/2/6"),
    ("ThrillGrill", "1234/34/48"),
    ("Transers II", "0345/26/6"),
    ("Wanderers", "345/34678/5"),
    ("Worms", "3467/25/6"),
    ("Xtasy", "1456/2356/16"),
];

/// Every rule that has a name, once, those with a description first.
pub(crate) fn named_rules() -> impl Iterator<Item = NamedRule> {
    let more =
        MORE_RULES.iter().chain(LAST_RESORTS).map(|&(name, spelling)| named(name, spelling, ""));
    DESCRIBED_RULES.iter().chain(FURTHER_RULES).copied().chain(more)
}

/// The spelling of the two-state rule with this name.
pub(super) fn spelling_of(name: &str) -> Option<&'static str> {
    let described = DESCRIBED_RULES.iter().map(|rule| (rule.name, rule.spelling));
    find(name, described.chain(MORE_RULES.iter().chain(ALIASES).copied()))
}

/// The same among the other kinds of rule. These give way to a rule file of the same name.
pub(super) fn further_spelling_of(name: &str) -> Option<&'static str> {
    let names = FURTHER_RULES
        .iter()
        .flat_map(|rule| [(rule.name, rule.spelling), (rule.spelling, rule.spelling)]);
    find(name, names.chain([("Bosco's rule", BUGS), ("Bosco", BUGS)]))
}

pub(super) fn last_resort_spelling_of(name: &str) -> Option<&'static str> {
    find(name, LAST_RESORTS.iter().copied())
}

/// The known name, or the one of `others`, that a mistyped `name` is likeliest to mean.
pub(super) fn nearest(name: &str, others: impl Iterator<Item = String>) -> Option<String> {
    let wanted = comparable(&excerpt(name));
    let known =
        named_rules().flat_map(|rule| [rule.name, rule.spelling]).map(str::to_owned).chain(others);
    let distances =
        known.map(|known| (strsim::damerau_levenshtein(&comparable(&known), &wanted), known));
    distances
        .filter(|(distance, _)| 4 * distance <= wanted.len())
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, known)| known)
}

fn find(
    name: &str,
    mut names: impl Iterator<Item = (&'static str, &'static str)>,
) -> Option<&'static str> {
    let wanted = comparable(name);
    names.find(|(known, _)| comparable(known) == wanted).map(|(_, spelling)| spelling)
}

/// A name without its case, spaces, quotes, and the dashes that join its words. Any other sign
/// stays, since Conway++ and Conway-- are not Conway's rule.
fn comparable(name: &str) -> String {
    let name = name.to_lowercase().replace('&', "and");
    let symbols: Vec<char> = name.chars().filter(|c| !" .'’\"()".contains(*c)).collect();
    let is_letter = |index: usize| symbols.get(index).is_some_and(|c| c.is_alphanumeric());
    let joins_words = |index: usize| {
        "-_".contains(symbols[index]) && index > 0 && is_letter(index - 1) && is_letter(index + 1)
    };
    (0..symbols.len()).filter(|&index| !joins_words(index)).map(|index| symbols[index]).collect()
}
