//! Checks a reason from its sentence and the board alone. It uses none of the product's code, not
//! even the rules.

/// Rows of tile values.
pub type Grid = Vec<Vec<u32>>;
/// A row and a column, from 0.
type Cell = (usize, usize);

pub const WAYS: [&str; 4] = ["up", "down", "left", "right"];

/// One of the two moves that a sentence compares.
pub struct Case<'a> {
    before: &'a Grid,
    after: Grid,
    /// The cells, before the move, of each two tiles that merged.
    merges: Vec<[Cell; 2]>,
    four_chance: f64,
}

/// Whether a sentence is true, given its blanks, the played move and the best one.
type Check = fn(&[&str], &Case, &Case) -> bool;

/// Every form of sentence. `P` is the played move, `B` the best one, and `_` a blank.
pub const FORMS: [(&str, Check); 21] = [
    (
        "After P, any new tile in _ ends the game; after B, _.",
        |words, played, best| {
            [2, 4].iter().all(|&tile| played.ends_with(words[0], tile))
                && is_lower_risk(words[1], 1, played, best)
        },
    ),
    (
        "After P, a new _ in _ ends the game, a risk of _; after B, _.",
        |words, played, best| {
            played.ends_with(words[1], number(words[0]))
                && is_about(words[2], played.risk(1))
                && is_lower_risk(words[3], 1, played, best)
        },
    ),
    (
        "After P, the risk is _ that one of the next _ new tiles ends the game, even with the safest play; after B, _.",
        |words, played, best| {
            let tiles = number(words[1]);
            is_about(words[0], played.risk(tiles)) && is_lower_risk(words[2], tiles, played, best)
        },
    ),
    (
        "After P, the risk is _ that the new tile forces the next move to take the _ out of _; after B, that cannot happen.",
        |words, played, best| {
            let (tile, corner) = (number(words[1]), played.cell(words[2]));
            let forced = |case: &Case| -> f64 {
                let is_forced = |grid: &Grid| {
                    let next = Vec::from_iter(WAYS.iter().filter_map(|way| slide(grid, way)));
                    !next.is_empty() && next.iter().all(|(grid, _)| at(grid, corner) < tile)
                };
                let all = spawns(&case.after, case.four_chance).into_iter();
                all.filter(|(grid, _)| is_forced(grid))
                    .map(|(_, chance)| chance)
                    .sum()
            };
            [played, best]
                .iter()
                .all(|case| at(&case.after, corner) == tile)
                && is_about(words[0], forced(played))
                && forced(best) == 0.0
        },
    ),
    (
        "P moves the _ out of _, to _; B does not.",
        |words, played, best| {
            let (tile, line) = (number(words[0]), played.line(words[1]));
            holds(played.before, &line, tile)
                && at(&played.after, played.cell(words[2])) == tile
                && count(&played.after, &line, tile) < count(played.before, &line, tile)
                && line.iter().any(|&cell| at(&best.after, cell) >= tile)
        },
    ),
    (
        "P moves the _ out of _; B does not.",
        |words, played, best| {
            let (tile, corner) = (number(words[0]), played.cell(words[1]));
            at(played.before, corner) == tile
                && at(&played.after, corner) < tile
                && at(&best.after, corner) >= tile
        },
    ),
    (
        "B would bring the _ into _; P does not.",
        |words, played, best| {
            let (tile, corner) = (number(words[0]), played.cell(words[1]));
            let (height, width) = (played.before.len(), played.before[0].len());
            let corners = [
                (0, 0),
                (0, width - 1),
                (height - 1, 0),
                (height - 1, width - 1),
            ];
            holds(played.before, &cells(played.before), tile)
                && at(played.before, corner) != tile
                && at(&best.after, corner) == tile
                && !holds(&played.after, &corners, tile)
        },
    ),
    (
        "P leaves a gap next to the _, in _, where the new tile can land; B does not.",
        |words, played, best| {
            let (tile, gap) = (number(words[0]), played.cell(words[1]));
            let is_open = |case: &Case| {
                at(&case.after, gap) == 0 && holds(&case.after, &around(&case.after, gap), tile)
            };
            is_open(played) && !touching(&best.after, &cells(&best.after), tile, 0)
        },
    ),
    (
        "After P, _ has a gap, so its tiles can slide; after B, it is full and locked (_).",
        |words, played, best| {
            let line = played.line(words[0]);
            let tiles = Vec::from_iter(line.iter().map(|&cell| at(&best.after, cell)));
            holds(&played.after, &line, 0)
                && count(&played.after, &line, 0) < line.len()
                && tiles == Vec::from_iter(words[1].split(' ').map(number))
                && !tiles.contains(&0)
                && tiles.windows(2).all(|two| two[0] != two[1])
        },
    ),
    (
        "P pulls the _ out of _, which holds the _; B does not.",
        |words, played, best| {
            let (tile, line) = (number(words[0]), played.line(words[1]));
            let has_grown = best.merges.iter().any(|two| {
                two.iter().any(|cell| line.contains(cell)) && at(best.before, two[0]) == tile
            });
            holds(played.before, &line, tile)
                && holds(played.before, &line, number(words[2]))
                && !holds(&played.after, &line, tile)
                && !played.merges(tile)
                && holds(&best.after, &line, if has_grown { 2 * tile } else { tile })
        },
    ),
    (
        "B would merge two _s in _; P does not.",
        |words, played, best| {
            best.merges_in(words[1], number(words[0])) && !played.merges(number(words[0]))
        },
    ),
    (
        "After P, no two _s are lined up to merge; after B, two are next to each other in _.",
        |words, played, best| {
            let tile = number(words[0]);
            !is_lined_up(&played.after, tile)
                && touching(&best.after, &best.line(words[1]), tile, tile)
        },
    ),
    (
        "After P, the _ is not next to the _; after B, it is, in _.",
        |words, played, best| {
            let all = cells(&played.after);
            words[..2]
                .iter()
                .all(|tile| count(&played.after, &all, number(tile)) == 1)
                && are_apart(words, played, best)
        },
    ),
    (
        "After P, no _ is next to any _; after B, one is, in _.",
        are_apart,
    ),
    (
        "After P, the _ in _ is boxed in by larger tiles (_); after B, it is not.",
        |words, played, best| {
            let (tile, cell) = (number(words[0]), played.cell(words[1]));
            let walls = |grid: &Grid, cell| {
                Vec::from_iter(around(grid, cell).into_iter().map(|wall| at(grid, wall)))
            };
            let is_boxed = |grid: &Grid, cell| {
                at(grid, cell) > 0 && walls(grid, cell).iter().all(|&wall| wall > at(grid, cell))
            };
            at(&played.after, cell) == tile
                && walls(&played.after, cell) == Vec::from_iter(words[2].split(", ").map(number))
                && is_boxed(&played.after, cell)
                && !is_boxed(&best.after, cell)
        },
    ),
    (
        "After P, the _ in _ is wedged between larger tiles (_ and _); after B, it is not.",
        |words, played, best| {
            let (tile, (row, column)) = (number(words[0]), played.cell(words[1]));
            let sides = |grid: &Grid| {
                let get = |row: usize, column: usize| {
                    *grid
                        .get(row)
                        .and_then(|tiles| tiles.get(column))
                        .unwrap_or(&0)
                };
                [
                    [get(row.wrapping_sub(1), column), get(row + 1, column)],
                    [get(row, column.wrapping_sub(1)), get(row, column + 1)],
                ]
            };
            let (walls, other) = (
                [number(words[2]), number(words[3])],
                best.after[row][column],
            );
            played.after[row][column] == tile
                && sides(&played.after).contains(&walls)
                && walls.iter().all(|&wall| wall > tile)
                && (other == 0
                    || sides(&best.after)
                        .iter()
                        .all(|two| two[0].min(two[1]) <= other))
        },
    ),
    (
        "After P, no next move can line up two _s to merge; after B, _ does, whatever the new tile.",
        |words, played, best| {
            let tile = number(words[0]);
            let lines_up = |grid: &Grid, way| {
                slide(grid, way).is_some_and(|(next, _)| is_lined_up(&next, tile))
            };
            let next = |case: &Case| {
                let all = spawns(&case.after, case.four_chance).into_iter();
                all.filter(|(_, chance)| *chance > 0.0)
                    .map(|(grid, _)| grid)
            };
            next(played).all(|grid| !WAYS.iter().any(|way| lines_up(&grid, way)))
                && next(best).all(|grid| lines_up(&grid, words[1]))
        },
    ),
    (
        "P merges two _s into _, where no _ or _ is next to the result; B does not.",
        |words, played, best| {
            let (tile, cell) = (number(words[0]), played.cell(words[1]));
            let is_stray = |case: &Case| {
                let beside = around(&case.after, cell);
                case.merges(tile)
                    && at(&case.after, cell) == 2 * tile
                    && !words[2..]
                        .iter()
                        .any(|word| holds(&case.after, &beside, number(word)))
            };
            is_stray(played) && !is_stray(best)
        },
    ),
    (
        "P uses up the merge of two _s in _; B keeps two _s lined up for later.",
        |words, played, best| {
            let tile = number(words[0]);
            played.merges_in(words[1], tile)
                && words[2] == words[0]
                && !is_lined_up(&played.after, tile)
                && !best.merges(tile)
                && is_lined_up(&best.after, tile)
        },
    ),
    (
        "After P, only _ cell is empty for the new tile; after B, _ are.",
        has_less_room,
    ),
    (
        "After P, only _ cells are empty for the new tile; after B, _ are.",
        has_less_room,
    ),
];

/// The number of the sentence's form, if it is true of `before`.
pub fn check(
    sentence: &str,
    before: &Grid,
    played: &str,
    best: &str,
    four_chance: f64,
) -> Option<usize> {
    let cases = [played, best].map(|way| Case::new(before, way, four_chance).unwrap());
    let (form, words) = FORMS.iter().enumerate().find_map(|(form, (text, _))| {
        let mut text = text.replace('P', played).replace('B', best);
        text[..1].make_ascii_uppercase();
        Some((form, blanks(&text, sentence)?))
    })?;
    FORMS[form].1(&words, &cases[0], &cases[1]).then_some(form)
}

fn blanks<'a>(form: &str, sentence: &'a str) -> Option<Vec<&'a str>> {
    let (head, tail) = (form.split('_').next()?, form.rsplit('_').next()?);
    let mut rest = sentence.strip_prefix(head)?.strip_suffix(tail)?;
    let mut words = Vec::new();
    for between in form.split('_').skip(1).take(form.matches('_').count() - 1) {
        let word;
        (word, rest) = rest.split_once(between)?;
        words.push(word);
    }
    words.push(rest);
    Some(words)
}

fn is_lower_risk(words: &str, tiles: u32, played: &Case, best: &Case) -> bool {
    let risk = best.risk(tiles);
    let is_told = match words.strip_prefix("the risk is ") {
        Some(percent) => is_about(percent, risk),
        None => words == "no new tile does" && risk == 0.0,
    };
    is_told && risk < played.risk(tiles)
}

fn is_lined_up(grid: &Grid, tile: u32) -> bool {
    let mut next = WAYS.iter().filter_map(|way| Case::new(grid, way, 0.0));
    next.any(|case| case.merges(tile))
}

fn are_apart(words: &[&str], played: &Case, best: &Case) -> bool {
    let (one, other) = (number(words[0]), number(words[1]));
    !touching(&played.after, &cells(&played.after), one, other)
        && touching(&best.after, &best.line(words[2]), one, other)
}

fn has_less_room(words: &[&str], played: &Case, best: &Case) -> bool {
    let empty = [played, best].map(|case| count(&case.after, &cells(&case.after), 0) as u32);
    empty == [number(words[0]), number(words[1])] && empty[0] < empty[1]
}

fn is_about(percent: &str, chance: f64) -> bool {
    match percent {
        "0%" => chance == 0.0,
        "100%" => chance > 1.0 - 1e-12,
        "under 0.1%" => 0.0 < chance && chance < 0.001,
        "over 99.9%" => (0.999 - 1e-12..1.0 - 1e-12).contains(&chance),
        _ => {
            let rounding = if percent.contains('.') { 0.0501 } else { 0.501 };
            (percent.trim_end_matches('%').parse::<f64>().unwrap() - 100.0 * chance).abs()
                < rounding
        }
    }
}

impl<'a> Case<'a> {
    fn new(before: &'a Grid, way: &str, four_chance: f64) -> Option<Self> {
        let (after, merges) = slide(before, way)?;
        Some(Self {
            before,
            after,
            merges,
            four_chance,
        })
    }

    fn merges(&self, tile: u32) -> bool {
        self.merges
            .iter()
            .any(|two| at(self.before, two[0]) == tile)
    }

    fn merges_in(&self, line: &str, tile: u32) -> bool {
        let line = self.line(line);
        let is_meant = |cell: &Cell| line.contains(cell) && at(self.before, *cell) == tile;
        self.merges.iter().any(|two| two.iter().all(is_meant))
    }

    fn ends_with(&self, place: &str, tile: u32) -> bool {
        let ((row, column), mut grid) = (self.cell(place), self.after.clone());
        std::mem::replace(&mut grid[row][column], tile) == 0
            && WAYS.iter().all(|way| slide(&grid, way).is_none())
    }

    fn risk(&self, tiles: u32) -> f64 {
        risk(&self.after, tiles, self.four_chance)
    }

    fn cell(&self, name: &str) -> Cell {
        let (bottom, right) = (self.after.len() - 1, self.after[0].len() - 1);
        match name {
            "the top left corner" => (0, 0),
            "the top right corner" => (0, right),
            "the bottom left corner" => (bottom, 0),
            "the bottom right corner" => (bottom, right),
            _ => {
                let words = blanks("row _, column _", name).unwrap();
                (number(words[0]) as usize - 1, number(words[1]) as usize - 1)
            }
        }
    }

    fn line(&self, name: &str) -> Vec<Cell> {
        let is_in = |&(row, column): &Cell| match name {
            "the top row" => row == 0,
            "the bottom row" => row == self.after.len() - 1,
            "the left column" => column == 0,
            "the right column" => column == self.after[0].len() - 1,
            _ => name == format!("row {}", row + 1) || name == format!("column {}", column + 1),
        };
        cells(&self.after).into_iter().filter(is_in).collect()
    }
}

fn risk(after: &Grid, tiles: u32, four_chance: f64) -> f64 {
    if after.iter().flatten().filter(|&&tile| tile == 0).count() > tiles as usize {
        return 0.0;
    }
    let safest = |grid: &Grid| {
        let next = WAYS.iter().filter_map(|way| slide(grid, way));
        next.map(|(grid, _)| risk(&grid, tiles - 1, four_chance))
            .fold(1.0, f64::min)
    };
    spawns(after, four_chance)
        .iter()
        .map(|(grid, chance)| chance * safest(grid))
        .sum()
}

fn slide(grid: &Grid, way: &str) -> Option<(Grid, Vec<[Cell; 2]>)> {
    let (height, width) = (grid.len(), grid[0].len());
    let (mut after, mut merges) = (vec![vec![0; width]; height], Vec::new());
    let is_upright = way == "up" || way == "down";
    for index in 0..if is_upright { width } else { height } {
        let mut line: Vec<Cell> = match is_upright {
            true => (0..height).map(|row| (row, index)).collect(),
            false => (0..width).map(|column| (index, column)).collect(),
        };
        if way == "down" || way == "right" {
            line.reverse();
        }
        let mut tiles = line
            .iter()
            .copied()
            .filter(|&cell| at(grid, cell) > 0)
            .peekable();
        for &(row, column) in &line {
            let Some(first) = tiles.next() else { break };
            let second = tiles.next_if(|&next| at(grid, next) == at(grid, first));
            after[row][column] = at(grid, first) + second.map_or(0, |cell| at(grid, cell));
            merges.extend(second.map(|second| [first, second]));
        }
    }
    (after != *grid).then_some((after, merges))
}

fn spawns(grid: &Grid, four_chance: f64) -> Vec<(Grid, f64)> {
    let empty = Vec::from_iter(cells(grid).into_iter().filter(|&cell| at(grid, cell) == 0));
    let mut all = Vec::new();
    for &(row, column) in &empty {
        for (tile, chance) in [(2, 1.0 - four_chance), (4, four_chance)] {
            let mut next = grid.clone();
            next[row][column] = tile;
            all.push((next, chance / empty.len() as f64));
        }
    }
    all
}

fn number(word: &str) -> u32 {
    word.parse().unwrap()
}

fn at(grid: &Grid, (row, column): Cell) -> u32 {
    grid[row][column]
}

fn cells(grid: &Grid) -> Vec<Cell> {
    (0..grid.len())
        .flat_map(|row| (0..grid[0].len()).map(move |column| (row, column)))
        .collect()
}

fn around(grid: &Grid, (row, column): Cell) -> Vec<Cell> {
    let is_beside = |other: &Cell| other.0.abs_diff(row) + other.1.abs_diff(column) == 1;
    cells(grid).into_iter().filter(is_beside).collect()
}

fn count(grid: &Grid, among: &[Cell], tile: u32) -> usize {
    among.iter().filter(|&&cell| at(grid, cell) == tile).count()
}

fn holds(grid: &Grid, among: &[Cell], tile: u32) -> bool {
    count(grid, among, tile) > 0
}

fn touching(grid: &Grid, among: &[Cell], one: u32, other: u32) -> bool {
    let is_other = |cell: &Cell| among.contains(cell) && at(grid, *cell) == other;
    among
        .iter()
        .any(|&cell| at(grid, cell) == one && around(grid, cell).iter().any(is_other))
}
