//! Twin games played by mail, for every system: the observer's inbox and his files must be the same.

use galloper::systems::REGISTRY;
use itertools::Itertools;
use rayon::prelude::*;

use super::*;
use crate::kit::{Table, Twins, World};
use crate::secrecy::{orders, twins_of};

const PLAYER: &str = "player@example.org";
const TURNS: usize = 2;

/// A world with the observer as its one player by mail, and a copy in memory to write its built-in orders.
fn start(world: &World, observer: &str) -> (Game, Table) {
    let first_dice = world.turns.first().map_or("", |turn| &turn.dice);
    let folder = Folder::empty();
    folder.write("referee/001/dice.yaml", first_dice);
    let scenario = folder.scratch("twin.yaml", &world.scenario);
    folder
        .galloper(&[
            "new",
            ".",
            "--scenario",
            &scenario,
            "--seed",
            "test",
            "--formats",
            "txt",
        ])
        .exits(0);
    let settings = format!(
        "from: {REFEREE}\nplayers: {{{observer}: {PLAYER}}}\ntime_zone: UTC\ndeadline: Friday 20:00\nremind: [24 hours]\n"
    );
    (
        Game::served(folder, "tls", &settings),
        Table::seeded(&world.scenario, "test", first_dice),
    )
}

/// Every mail that he is sent, and every file with his name on it.
fn post_bag(world: &World, observer: &str) -> Vec<(String, Vec<u8>)> {
    let (game, mut table) = start(world, observer);
    let tick = |day: usize| {
        game.sent_by(|| {
            game.online(&["tick", "--now", &format!("2030-01-{day:02}T21:00Z")])
                .exits(0)
        })
    };
    for (index, turn) in world.turns.iter().enumerate().take(TURNS) {
        // The dispatch goes out on a Tuesday, and the reminder on the Thursday.
        let dispatch = last_to(&tick(7 * index + 1), PLAYER);
        tick(7 * index + 3);
        table.next_dice = world
            .turns
            .get(index + 1)
            .map(|next| next.dice.clone())
            .unwrap_or_default();
        game.write(
            &format!("referee/{:03}/rulings.yaml", index + 1),
            &turn.rulings,
        );
        game.write(
            &format!("referee/{:03}/dice.yaml", index + 2),
            &table.next_dice,
        );
        for (commander, text) in orders(&table, turn) {
            if table.id(&commander) == table.id(observer) {
                game.post(dispatch.reply(&text));
                game.online(&["fetch"]);
            } else {
                game.submit(&commander, &text);
            }
        }
        while game
            .galloper(&["run", "--force", "--formats", "txt,json"])
            .status
            == 3
        {
            game.send();
            for battle in game.status()["battles"].as_array().unwrap() {
                game.edit(
                    battle["form"].as_str().unwrap(),
                    "auto: false",
                    "auto: true",
                );
            }
        }
        table.try_begin(turn).unwrap();
        while table.game.head().open_battles() > 0 {
            table.settle_by_dice();
        }
        if table.game.head().verdict().is_some() {
            break;
        }
    }
    game.send();
    let file = &table.game.head().roster[table.id(observer)].file;
    let is_his = |path: &str| {
        [".", "-battle-"]
            .iter()
            .any(|rest| path.contains(&format!("/{file}{rest}")))
    };
    let files = game
        .files("reports")
        .into_iter()
        .filter(|(path, _)| is_his(path));
    let state = game.servers.state();
    let inbox = state
        .sent
        .iter()
        .filter(|(to, _)| to == PLAYER)
        .map(|(_, raw)| as_read(raw));
    inbox.chain(files).collect()
}

/// A mail's subject and parts, without the key, which comes from each game's own random secret.
fn as_read(raw: &[u8]) -> (String, Vec<u8>) {
    let mail = MessageParser::default().parse(raw).unwrap();
    let subject = mail.subject().unwrap();
    let key = subject
        .rsplit_once('[')
        .map_or("no key", |(_, key)| key.trim_end_matches(']'));
    let part = |part: &mail_parser::MessagePart| {
        part.text_contents()
            .filter(|_| part.is_text())
            .map_or(part.contents().to_vec(), |text| {
                text.replace(key, "").into()
            })
    };
    (
        subject.replace(key, ""),
        mail.parts.iter().flat_map(part).collect(),
    )
}

/// One pair of twins for each of a system's commanders to observe.
fn one_pair_each(system: &str) -> Vec<Twins> {
    let maker = twins_of(system);
    let commanders = Table::new(&maker(1).worlds[0].scenario).commanders();
    let observed = (1..200)
        .map(maker)
        .unique_by(|twins| twins.observer.to_lowercase());
    let pairs = observed.take(commanders.len()).collect_vec();
    assert_eq!(pairs.len(), commanders.len(), "{system}");
    pairs
}

#[test]
fn twin_games_send_each_commander_the_same_mail_and_write_him_the_same_files() {
    let pairs = REGISTRY.iter().flat_map(|system| {
        let pairs = one_pair_each(system.name).into_iter();
        pairs.map(|twins| (system.name, twins))
    });
    pairs
        .collect_vec()
        .into_par_iter()
        .for_each(|(system, twins)| {
            let Twins { observer, worlds } = twins;
            let [one, other] = worlds.each_ref().map(|world| post_bag(world, &observer));
            let [names, other_names] =
                [&one, &other].map(|bag| bag.iter().map(|(name, _)| name).collect_vec());
            assert_eq!(names, other_names, "{observer} in {system}");
            assert!(
                names.iter().any(|subject| subject.contains("reminder")),
                "{names:?}"
            );
            for (one, other) in one.iter().zip(&other) {
                assert!(one == other, "{} differs for {observer} in {system}", one.0);
            }
        });
}
