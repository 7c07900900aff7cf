//! CCF CSP 201609-3: the number of commands, then one a line.

use super::{Reading, Scanner, decode};
use crate::error::{Kind, Poll, Result, counted};
use crate::hearthstone::{Command, Game, MAX_COMMANDS, Minion, Player, Spec};

const ANY: std::ops::RangeInclusive<i64> = i64::MIN..=i64::MAX;

/// Reads the first line. The count bounds a loop and never an allocation.
pub fn read_count(scanner: &mut Scanner) -> Result<usize> {
    let count = scanner.integer("the number of commands", 0..=i64::MAX)?;
    if count > MAX_COMMANDS {
        let reason = format!("the number of commands is {count}; the limit is {MAX_COMMANDS}");
        return Err(scanner.blame(Kind::Limit.because(reason), scanner.last_word()));
    }
    scanner.end_line()?;
    Ok(count as usize)
}

/// Reads the command after `done` of `count`.
#[inline(always)]
pub fn read_command(scanner: &mut Scanner, done: usize, count: usize) -> Result<Command> {
    let kind = scanner.choice("a command", &["summon", "attack", "end"]).map_err(|error| {
        let said = format!(
            "the first line says {}, but the input has only {done}",
            counted(count, "command")
        );
        let missing = error.place.as_ref().is_some_and(|place| place.text.trim().is_empty())
            && scanner.at_end();
        if missing { crate::error::Error { reason: said, ..error } } else { error }
    })?;
    let command = match kind {
        0 => Command::Summon {
            position: scanner.integer("the position", ANY)?,
            minion: Minion {
                attack: scanner.integer("the attack", ANY)?,
                health: scanner.integer("the health", ANY)?,
            },
        },
        1 => Command::Attack {
            attacker: scanner.integer("the attacker", ANY)?,
            defender: scanner.integer("the defender", ANY)?,
        },
        _ => Command::End,
    };
    scanner.end_line()?;
    Ok(command)
}

/// Reads a line that holds one command.
pub fn read_line(line: &str) -> Result<Command> {
    let text = decode(line.as_bytes(), Reading::Forgiving)?;
    let scanner = &mut Scanner::new(&text, Reading::Forgiving);
    if scanner.at_end() {
        return Err(scanner.unexpected("a command"));
    }
    let command = read_command(scanner, 0, 1)?;
    scanner.end_input("the command").map(|()| command)
}

/// Refuses anything after the last of `count` commands.
pub fn read_end(scanner: &mut Scanner, count: usize) -> Result<()> {
    scanner
        .end_input(format_args!("the {} that the first line announces", counted(count, "command")))
}

/// Plays a command. An exact reading also holds it to what the statement promises.
#[inline(always)]
pub fn play_command(
    spec: &Spec,
    reading: Reading,
    game: &mut Game,
    command: Command,
) -> Result<()> {
    match reading {
        Reading::Exact => spec.apply(game, command).map(drop),
        Reading::Forgiving => game.apply(command).map(drop),
    }
}

/// Plays an input, and gives `keep` each command.
pub fn play(
    spec: &Spec,
    bytes: &[u8],
    reading: Reading,
    poll: Poll,
    mut keep: impl FnMut(Command),
) -> Result<Game> {
    let text = decode(bytes, reading)?;
    let scanner = &mut Scanner::new(&text, reading);
    let count = read_count(scanner)?;
    if reading == Reading::Exact {
        spec.check_length(count).map_err(|error| scanner.blame(error, scanner.last_word()))?;
    }
    let mut game = Game::new(spec.rules);
    for done in 0..count {
        if done % 4096 == 4095 {
            poll()?;
        }
        let cursor = scanner.cursor;
        let command = read_command(scanner, done, count)?;
        play_command(spec, reading, &mut game, command).map_err(|error| {
            scanner.blame(error, scanner.since(Scanner { text: &text, cursor }.next_word_start()))
        })?;
        keep(command);
    }
    read_end(scanner, count)?;
    Ok(game)
}

/// The input that holds these commands.
pub fn write(commands: &[Command]) -> String {
    let mut out = String::with_capacity(16 + 12 * commands.len());
    line(&mut out, "", &[commands.len() as i64]);
    for command in commands {
        match *command {
            Command::Summon { position, minion } => {
                line(&mut out, "summon ", &[position, minion.attack, minion.health])
            }
            Command::Attack { attacker, defender } => {
                line(&mut out, "attack ", &[attacker, defender])
            }
            Command::End => out.push_str("end\n"),
        }
    }
    out
}

/// The five lines that describe the last position.
pub fn answer(game: &Game) -> String {
    let mut out = String::new();
    line(&mut out, "", &[game.winner().map_or(0, |winner| [1, -1][winner as usize])]);
    for side in Player::BOTH.map(|player| game.side(player)) {
        let healths = side.row.iter().map(|minion| minion.health);
        line(&mut out, "", &[side.hero]);
        line(&mut out, "", &[side.row.len() as i64].into_iter().chain(healths).collect::<Vec<_>>());
    }
    out
}

#[inline(always)]
fn line(out: &mut String, start: &str, numbers: &[i64]) {
    out.push_str(start);
    for (index, &number) in numbers.iter().enumerate() {
        // Nearly every number is this small, and `fmt` would take longer than the whole game.
        match number {
            0..10 => out.push(char::from(b'0' + number as u8)),
            10..100 => {
                out.extend([number / 10, number % 10].map(|digit| char::from(b'0' + digit as u8)))
            }
            _ => out.push_str(&number.to_string()),
        }
        out.push(if index + 1 < numbers.len() { ' ' } else { '\n' });
    }
}
