//! `bench` and `report`.

use std::{path::Path, process::ExitCode};

use anstyle::Style;
use anyhow::{Result, bail};
use pilot2048_analysis::{
    all_cores,
    bench::{self, Course, Job, Player, Pools, Replays, Results, ResultsFile, Runner, Segment},
};
use pilot2048_core::{Config, Error, Pipeline, Position, Registry, Slot};

use super::{hint::names_file, ignored, stop_flag, until_stopped};
use crate::{
    cli::{BenchArgs, Global, ReportArgs},
    failure, output,
    pages::{PageFile, bench as page},
};

pub fn run(
    registry: &Registry,
    mut own: Config,
    args: &BenchArgs,
    flags: &Global,
) -> Result<ExitCode> {
    let segment = segment(&own, args, flags)?;
    own.set_size(segment.size());
    let is_changed = flags
        .slot(Slot::Searcher)
        .or(flags.slot(Slot::Heuristic))
        .is_some();
    let preset = flags.preset.as_deref().filter(|_| !is_changed);
    let mut configs = vec![(bench::name_of(&own, preset), own.clone())];
    for rival in &args.vs {
        configs.push((rival.clone(), bench::rival(registry, &own, rival)?));
    }
    ignored::warn_of_simulator(&own);
    for (_, rival) in &configs[1..] {
        if rival.ron(Slot::Source) != own.ron(Slot::Source) {
            ignored::warn_of_simulator(rival);
        }
    }
    let limits = until_stopped();
    let (mut players, mut records) = (Vec::new(), Vec::new());
    for (name, config) in configs {
        let player = Player::from(Pipeline::new(registry, config));
        player.prepare(segment.size(), &limits)?;
        records.push(Results::of(&name, &player, &segment, &records)?);
        players.push(player);
    }
    let open = |path| ResultsFile::open(path, args.seed, &mut records);
    let writer = args.out.as_deref().map(open).transpose()?;
    let page = reserve_page(args.report.as_deref())?;
    let mut pools = args.pools.as_deref().map(Pools::open).transpose()?;
    let replays = args.save_games.as_deref().map(Replays::open).transpose()?;

    let numbers = (args.shard.index - 1..args.games).step_by(args.shard.count as usize);
    for record in &mut records {
        let is_ours =
            |number: u32| number < args.games && number % args.shard.count == args.shard.index - 1;
        record.games.retain(|game| is_ours(game.number));
        record.tidy();
    }
    let finished: Vec<Vec<u32>> = (records.iter())
        .map(|record| record.games.iter().map(|game| game.number).collect())
        .collect();
    let total = numbers.len() * records.len();
    let resumed: usize = finished.iter().map(Vec::len).sum();
    if resumed > 0 {
        log::info!("Resuming: {resumed} of {total} games are finished");
        if replays.is_some() {
            log::info!("--save-games saves only the games that are played now");
        }
    }
    // Game by game, so that a run that is cut short still has pairs.
    let jobs = (numbers.clone())
        .flat_map(|number| (0..finished.len()).map(move |contestant| Job { contestant, number }))
        .filter(|job| finished[job.contestant].binary_search(&job.number).is_err());

    let progress = output::progress_bar((total - resumed) as u64, "games", flags);
    let threads = args.threads.map_or(all_cores().get(), usize::from);
    let runner = Runner {
        players: &players,
        segment: &segment,
        seed: args.seed,
        threads: threads.min(total - resumed),
        stop: stop_flag(),
    };
    let needs_moves = pools.is_some() || replays.is_some();
    let mut store = |contestant, game, course: Course| {
        if let (0, Some(pools)) = (contestant, &mut pools) {
            pools.add(&course.boards)?;
        }
        if let Some(replays) = &replays {
            replays.add(contestant, &game, &course)?;
        }
        records[contestant].games.push(game);
        progress.inc(1);
        writer
            .as_ref()
            .map_or(Ok(()), |writer| writer.append(contestant, game))
    };
    let mut store =
        |contestant, game, course| store(contestant, game, course).map_err(failure::carried);
    // A game on a large board has too many moves to keep for nothing.
    let played = match needs_moves {
        true => runner.run(jobs, store),
        false => runner.run(jobs, |index, game, ()| {
            store(index, game, Course::default())
        }),
    };
    progress.finish_and_clear();
    played?;

    let done: usize = records.iter().map(|record| record.games.len()).sum();
    // Short games end first, so those after the first unfinished one would lower the figures.
    for record in &mut records {
        record.tidy();
        let unbroken = record.games.iter().zip(numbers.clone());
        let count = unbroken
            .take_while(|(game, number)| game.number == *number)
            .count();
        record.games.truncate(count);
    }
    present(&mut records, page, flags)?;
    match writer {
        _ if done == total => Ok(ExitCode::SUCCESS),
        Some(_) => bail!("interrupted after {done} of {total} games; the same command resumes"),
        None => bail!("interrupted after {done} of {total} games; with --out a run can resume"),
    }
}

fn segment(config: &Config, args: &BenchArgs, flags: &Global) -> Result<Segment, Error> {
    let starts = starts(args.from.as_deref())?;
    let size = flags.size.or(starts.first().map(Position::size));
    let segment = Segment::new(size.unwrap_or(config.size()), starts, args.target)?;
    if let (None, Some(tile)) = (args.target, segment.target()) {
        log::info!(
            "A game on {} is hardly ever lost, so each ends at {tile}; --target chooses another tile",
            segment.size()
        );
    }
    Ok(segment)
}

fn starts(from: Option<&str>) -> Result<Vec<Position>, Error> {
    let starts = match from {
        None => Ok(Vec::new()),
        Some(name) if names_file(name) => bench::start_boards(Path::new(name)),
        Some(board) => bench::start_board(board).map(|board| vec![board]),
    };
    starts.map_err(|error| Error::config(format!("--from: {error:#}")))
}

pub fn report(args: &ReportArgs, flags: &Global) -> Result<ExitCode> {
    let page = reserve_page(args.report.as_deref())?;
    let mut merged = bench::merge(&args.files)?;
    present(&mut merged, page, flags).map(|()| ExitCode::SUCCESS)
}

fn reserve_page(path: Option<&Path>) -> Result<Option<PageFile>, Error> {
    (path.map(|path| PageFile::reserve(path, page::SIGNATURE))).transpose()
}

fn present(records: &mut [Results], page: Option<PageFile>, flags: &Global) -> Result<()> {
    for record in records.iter_mut() {
        let (conflicts, name) = (record.tidy(), &record.contestant.name);
        if conflicts > 0 {
            log::warn!(
                "{name} has {conflicts} games twice with different scores; the lower counts"
            );
        }
    }
    let summaries = bench::summarise(records);
    let written = page.map_or(Ok(()), |file| file.write(&page::html(records, &summaries)?));
    for summary in &summaries {
        match flags.json {
            true => output::json(summary)?,
            false => {
                let (text, bold) = (output::printable(&summary.to_string()), Style::new().bold());
                output::line(format!(
                    "{bold}{}",
                    text.replacen('\n', &format!("{bold:#}\n"), 1)
                ))?;
            }
        }
    }
    written
}
