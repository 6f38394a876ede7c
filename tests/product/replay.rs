//! `replay`, and the other commands on saved pictures.

use serde_json::Value;

use crate::{
    conformance::pipeline,
    support::{Sandbox, rows},
};

const EARLY: &str = "2 4 0 0/0 0 0 0/0 64 0 0/0 0 0 1024";
const LATE: &str = "8192 4 0 0/0 0 0 0/0 64 0 0/0 0 0 2048";

pub fn screenshot(board: &str) -> Vec<u8> {
    let simulator = pipeline(&format!("(source: Simulator(board: {board:?}))"));
    let frame = simulator.source().unwrap().capture(None).unwrap();
    pilot2048_vision::encode_png(&frame.unwrap()).unwrap()
}

fn with_screenshots() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("shots/2.png", screenshot(EARLY));
    sandbox.write("shots/10.jpg", screenshot(LATE));
    sandbox
}

fn column(lines: &[Value], field: &str) -> Vec<String> {
    lines
        .iter()
        .map(|line| line[field].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn reads_in_natural_order_and_goes_on_past_bad_files() {
    let sandbox = with_screenshots();
    sandbox.write("shots/3.png", "");
    sandbox.write("shots/4.png", &screenshot(EARLY)[..400]);
    image::RgbImage::new(300, 300)
        .save(sandbox.path().join("shots/5.png"))
        .unwrap();
    let lines = sandbox.enter("replay shots --json").exits(1).lines();

    assert_eq!(
        column(&lines, "status"),
        ["playing", "error", "error", "none", "playing"]
    );
    assert_eq!(
        (&lines[0]["file"], &lines[0]["board"]),
        (&"shots/2.png".into(), &rows(EARLY))
    );
    assert_eq!(lines[4]["board"], rows(LATE));
    assert!(
        column(&lines[1..4], "reason")
            .iter()
            .all(|reason| !reason.is_empty())
    );
    sandbox.enter("replay shots/2.png").exits(0);
}

#[test]
fn uses_the_fallback_for_each_picture_unless_one_estimator_is_on_trial() {
    let sandbox = with_screenshots();
    sandbox.write("labels.tsv", format!("file\texpect\n10.jpg\t{LATE}\n"));
    for (flags, estimators, status) in [
        (&[][..], ["Digits", "ColourSample"], 0),
        (&["--estimator", "Digits"], ["Digits"; 2], 0),
        (&["--estimator", "ColourSample"], ["ColourSample"; 2], 1),
        (&["--expect", "labels.tsv"], ["ColourSample"; 2], 1),
        (&["--fallback-estimator", "None"], ["ColourSample"; 2], 1),
    ] {
        let args = [&["replay", "shots/10.jpg", "shots/2.png", "--json"], flags].concat();
        let lines = sandbox.run(&args).exits(status).lines();
        assert_eq!(column(&lines, "estimator"), estimators, "{flags:?}");
        assert_eq!(lines[0]["board"][0][0].is_null(), status == 1);
    }
}

#[test]
fn a_saved_game_is_pointed_to_review() {
    let sandbox = Sandbox::new();
    sandbox.write("game.vrs", "4x4-1_");
    sandbox.write("game.txt", include_str!("../formats/game-1.jsonl"));
    sandbox.write("notes.txt", "no game");
    let run = sandbox.enter("replay game.vrs game.txt notes.txt --json");
    let reasons = column(&run.exits(1).lines(), "reason");
    let points = reasons.iter().map(|text| text.contains("pilot2048 review"));
    assert_eq!(Vec::from_iter(points), [true, true, false]);
}

#[test]
fn the_grade_decides_the_status() {
    let sandbox = with_screenshots();
    for (expected, path, grades, status) in [
        (EARLY, "shots/2.png", &["exact"][..], 0),
        (EARLY, "shots", &["exact", "doubtful"], 1),
        (LATE, "shots/2.png", &["wrong"], 1),
        ("none", "shots/2.png", &["wrong"], 1),
    ] {
        sandbox.write(
            "shots/labels.tsv",
            format!("file\texpect\n2.png\t{expected}\n10.jpg\t{LATE}\n"),
        );
        let run = sandbox.run(&["replay", path, "--expect", "shots/labels.tsv", "--json"]);
        assert_eq!(column(&run.exits(status).lines(), "grade"), grades);
    }
    sandbox.write("other.tsv", "file\texpect\nelse.png\tnone\n");
    sandbox
        .enter("replay shots --expect other.tsv")
        .exits(1)
        .says(&["no picture"]);
}

#[test]
fn annotating_overwrites_no_picture() {
    let sandbox = with_screenshots();
    sandbox.write("shots/more/2.png", screenshot(EARLY));
    sandbox.enter("replay shots --annotate shots").exits(0);
    let read = |name: &str| sandbox.read(&format!("shots/{name}"));
    assert_eq!(read("2.png"), screenshot(EARLY));
    assert_eq!(read("2.annotated.png"), read("2-2.annotated.png"));
    assert_ne!(read("2.annotated.png"), read("2.png"));

    let again = sandbox.enter("replay shots --annotate shots --json");
    assert_eq!(again.lines().len(), 3);
    assert!(!sandbox.path().join("shots/2-3.annotated.png").exists());
}

#[test]
fn the_fallback_takes_over_in_hint_and_doctor_and_says_so_once() {
    let sandbox = with_screenshots();
    let run = sandbox
        .enter("hint shots/10.jpg shots/10.jpg --json")
        .exits(0);
    assert_eq!(run.last()["board"], rows(LATE));
    assert_eq!(run.stderr.matches("Digits took over").count(), 1);
    let source = r#"Files(path: "shots/10.jpg")"#;
    let run = sandbox.run(&["doctor", "--source", source, "--input", "DryRun"]);
    assert!(run.exits(0).says(&["took over"]).stdout.contains(LATE));

    sandbox.write("off.ron", "(fallback_estimator: None)");
    for off in [
        ["--config", "off.ron"],
        ["--fallback-estimator", "None"],
        ["--fallback-estimator", "Some(ColourSample)"],
    ] {
        let run = sandbox.run(&[&["hint", "shots/10.jpg"], &off[..]].concat());
        run.exits(1).says(&["10.jpg", "above 2048"]);
    }
}

#[test]
fn a_configs_paths_start_at_its_folder() {
    let sandbox = with_screenshots();
    sandbox.write(
        "shots/files.ron",
        r#"(source: Files(path: "2.png"), input: DryRun)"#,
    );
    let run = sandbox.enter("--config shots/files.ron --json").exits(0);
    let summary = run.says(&["would press"]).last();
    assert_eq!(
        (&summary["outcome"], &summary["board"]),
        (&"source_ended".into(), &rows(EARLY))
    );
    sandbox
        .enter("--config shots/files.ron --input Enigo")
        .exits(2);
}

#[test]
fn a_labelled_picture_that_is_missing_from_a_named_folder_fails_the_grading() {
    let sandbox = Sandbox::new();
    sandbox.write("shots/a/1.png", screenshot(EARLY));
    let picture = image::load_from_memory(&screenshot(EARLY)).unwrap();
    picture.save(sandbox.path().join("shots/a/2.bmp")).unwrap();
    sandbox.write("shots/b/3.png", screenshot(EARLY));
    let names = ["a/1.png", "a/2.bmp", "a/gone.png", "b/3.png"];
    let table = format!(
        "file\texpect\n{}",
        names.map(|name| format!("{name}\t{EARLY}\n")).concat()
    );
    for labels in ["shots/labels.tsv", "apart/labels.tsv"] {
        sandbox.write(labels, &table);
        let replay = |path| sandbox.run(&["replay", path, "--expect", labels, "--json"]);
        let run = replay("shots/a").exits(1).says(&["a/gone.png"]);
        assert_eq!(column(&run.lines(), "grade"), ["exact"; 2]);
        assert!(!run.stderr.contains("3.png"));
        replay("shots/b").exits(0);
        replay("shots/a/1.png").exits(0);
    }
}

#[test]
fn reads_and_grades_boards_of_other_sizes() {
    let (sandbox, mut painter) = (Sandbox::new(), pilot2048_vision::ClassicPainter::new(400));
    let boards = [
        "2 4 0 0/0 64 0 8",
        "2 0 0 0 0/0 0 0 0 0/0 0 4096 0 0/0 0 0 0 0/0 0 0 0 8",
    ];
    for (name, board) in ["a", "b"].into_iter().zip(boards) {
        let frame = painter.paint(&board.parse().unwrap(), None);
        let picture = pilot2048_vision::encode_png(&frame).unwrap();
        sandbox.write(&format!("shots/{name}.png"), picture);
    }
    let lines = sandbox.enter("replay shots --json").exits(0).lines();
    assert_eq!(
        lines[0]["board"],
        serde_json::json!([[2, 4, 0, 0], [0, 64, 0, 8]])
    );
    assert_eq!(lines[1]["board"][2], serde_json::json!([0, 0, 4096, 0, 0]));
    assert_eq!(column(&lines, "estimator"), ["ColourSample", "Digits"]);

    // The first label has the right cells, in rows of the wrong length.
    let labels = format!("file,expect\na.png,2 4/0 0/0 64/0 8\nb.png,{}\n", boards[1]);
    sandbox.write("shots/labels.csv", labels);
    let command = "replay shots --expect shots/labels.csv --estimator Digits --json";
    let lines = sandbox.enter(command).exits(1).lines();
    assert_eq!(column(&lines, "grade"), ["wrong", "exact"]);
}
