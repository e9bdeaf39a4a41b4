//! `identify`, `census`, `collide` and `search`.

use std::fs;

use serde_json::{Value, json};

use crate::{json_of, lifelab, lifelab_in};

#[test]
fn the_json_keeps_its_shape() {
    let bounds = json!({"left": 0, "top": 0, "width": 36, "height": 12});
    assert_eq!(
        json_of("run gosper -g 30"),
        json!({"rule": "B3/S23", "states": 2, "generation": 30, "population": 41, "bounds": bounds})
    );
    let glider = json!({
        "kind": "spaceship", "period": 4, "dx": 1, "dy": 1, "speed": "c/4 diagonal",
        "apgcode": "xq4_153", "name": "glider", "lifespan": null, "heat": 4.0, "mod": 2,
        "min_population": 5, "rotor": null, "reason": null,
    });
    let found = json_of("identify glider");
    glider
        .as_object()
        .unwrap()
        .iter()
        .for_each(|(key, value)| assert_eq!(found.get(key), Some(value), "{key}"));
    let gun = json_of("identify gosper");
    assert_eq!((&gun["kind"], &gun["mechanism"]), (&json!("linear growth"), &json!("gun")));
    assert_eq!(
        gun["emits"],
        json!([{"apgcode": "xq4_153", "name": "glider", "count": 1, "period": 4, "speed": "c/4 diagonal", "heading": "south-east"}])
    );
    let collision = &json_of("collide block glider")[0];
    let result = lifelab("run - -g 99 --json", collision["rle"].as_str().unwrap());
    assert!(collision["objects"] == json!([]) && result.output.contains("\"population\":0"));
    let census = json_of("census r-pentomino");
    assert_eq!((&census["lifespan"], &census["population"]), (&json!(1103), &json!(116)));
    assert_eq!(
        census["objects"][0],
        json!({"apgcode": "xs4_33", "name": "block", "count": 8, "period": 1, "speed": null})
    );
    assert_eq!(json_of("list gosper")[0]["name"], "gosper-glider-gun");
    assert_eq!(json_of("info GOSPER_glider-gun")["author"], "Bill Gosper, 1970");
}

#[test]
fn a_survey_gives_seeds_that_reproduce() {
    let survey = json_of("census soup:16x16 --soups 200 --seed 1");
    assert_eq!(survey["objects"][0]["name"], "block");
    let longest = json_of(&format!("census soup:16x16 --seed {}", survey["longest"]["seed"]));
    assert_eq!(longest["lifespan"], survey["longest"]["lifespan"]);
    let rarest = survey["objects"].as_array().unwrap().last().unwrap();
    let found = json_of(&format!("census soup:16x16 --seed {}", rarest["seed"]));
    assert!(
        found["objects"]
            .as_array()
            .unwrap()
            .iter()
            .any(|object| object["apgcode"] == rarest["apgcode"])
    );
}

#[test]
fn identify_gives_the_range_of_rules_and_a_circuits_period() {
    let glider = json_of("identify glider");
    assert_eq!(
        [&glider["min_rule"], &glider["max_rule"]],
        ["B3aijn/S2ae3jnr", "B2ikn34-r5-n678/S0234-k5678"]
    );
    let clock = lifelab("identify -", "x = 0, y = 0, rule = WireWorld\n.BA$C2.9C$.2C!");
    assert!(
        clock.output.starts_with("settles after") && clock.output.contains("period 6"),
        "{}",
        clock.output
    );
}

#[test]
fn catagolues_soups_are_tallied_by_their_seeds_and_laid_out_as_stamps() {
    let folder = tempfile::tempdir().unwrap();
    let outcome = lifelab_in(
        folder.path(),
        "census hashsoup:anchors_ --seed 90 --soups 10 -o stamps.rle --json",
        "",
    );
    let tally: Value = serde_json::from_str(&outcome.output).unwrap();
    let objects = tally["objects"].as_array().unwrap();
    let ship = objects.iter().find(|it| it["apgcode"] == "xq4_6frc").unwrap();
    assert_eq!(
        [&ship["seed"], &ship["period"], &ship["speed"]],
        [&json!("anchors_94"), &json!(4), &json!("c/2 orthogonal")]
    );
    let stamps: Value =
        serde_json::from_str(&lifelab_in(folder.path(), "census stamps.rle --json", "").output)
            .unwrap();
    assert_eq!(
        (&stamps["lifespan"], stamps["objects"].as_array().unwrap().len()),
        (&json!(0), objects.len())
    );
    assert_eq!(json_of("info hashsoup:x --symmetry D4_+2")["bounds"]["width"], 32);
}

#[test]
fn many_patterns_give_a_row_each_and_take_names_from_the_configured_folders() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("lifelab/mine")).unwrap();
    fs::write(folder.path().join("lifelab/config.toml"), "folders = [\"mine\"]").unwrap();
    fs::write(folder.path().join("lifelab/mine/a.rle"), "#N Two blinkers\nx = 0, y = 0\n3o9b3o!")
        .unwrap();
    fs::write(
        folder.path().join("two.rle"),
        "x = 0, y = 0\no11bo$o11bo$o11bo!\n#N B\nx = 0, y = 0\n2o$2o!",
    )
    .unwrap();
    let outcome = lifelab_in(folder.path(), "identify two.rle missing.rle glider --all --json", "");
    let rows: Vec<Value> =
        outcome.output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        Vec::from_iter(rows.iter().map(|it| it["source"].as_str().unwrap())),
        ["two.rle:1", "two.rle:4", "missing.rle", "glider"]
    );
    assert!(outcome.code == 1 && rows[2]["error"].is_string() && rows[1]["name"] == "block");
    assert_eq!(rows[0]["name"], "Two blinkers");
}

#[test]
fn collisions_are_kept_by_what_they_yield() {
    for (objects, wanted) in [("glider glider", "pond"), ("glider block block", "tub")] {
        let found = json_of(&format!("collide {objects} --yields {wanted}"));
        assert!(!found.as_array().unwrap().is_empty());
        for collision in found.as_array().unwrap() {
            assert!(
                lifelab("census -", collision["rle"].as_str().unwrap())
                    .output
                    .contains(&format!(" 1  {wanted}  "))
            );
        }
    }
}

#[test]
fn a_search_finds_or_proves_that_there_is_none() {
    let ship = json_of("search ship --period 4 --shift -1,1 --size 4x4");
    assert!(lifelab("identify -", ship["rle"].as_str().unwrap()).output.starts_with("glider"));
    assert_eq!(
        json_of("search oscillator --period 3 --size 4x4"),
        json!({"result": "none", "rle": null, "garden_of_eden": false})
    );
    assert_eq!(
        json_of("search oscillator --period 19 --size 30x30 --time 0.01")["result"],
        "unknown"
    );
    for (arguments, words) in [
        ("search parent eden", "Garden of Eden"),
        ("search still blinker --margin 0", "3x1"),
        ("search parent soup:999x999", "shrink"),
    ] {
        let outcome = lifelab(arguments, "");
        assert!(outcome.code == 1 && outcome.messages.contains(words), "{}", outcome.messages);
    }
}
