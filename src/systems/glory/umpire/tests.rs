//! Whole tours, played straight through the umpire so that hundreds take a few seconds.

use std::collections::BTreeMap;

use super::*;
use crate::engine::{Dice, Post as Mailbag, RealDice, Seed, SetUp};
use crate::systems::glory::duty::Post;
use crate::systems::glory::men::{Corps, Man, Rank, Status};
use crate::systems::glory::mission::{Footing, Mission, Task};
use crate::systems::glory::order::{Clause, Strike, Target};
use crate::systems::glory::scenario::Scenario;

const TOURS: usize = 200;

/// Orders that change from tour to tour, so that every kind of week comes up.
fn orders(tour: usize, roster: &Roster) -> Vec<Given<Glory>> {
    let given = |commander, force: &str, clauses: Vec<Clause>| Given {
        commander: roster.find(commander).unwrap(),
        force: force.to_owned(),
        order: clauses.into_iter().collect(),
    };
    let targets = [Target::Patrol(None), Target::Siege, Target::Fort];
    let strikes = targets[tour % 3..]
        .iter()
        .map(|&target| Clause::Strike(Strike { target, men: None }));
    vec![
        given(
            "garrison",
            "Mission",
            vec![
                Clause::Named(1, None),
                Clause::Men((tour % 4 == 1).then_some(30)),
                Clause::Gun(tour % 5 < 3),
                Clause::Sortie(tour % 7 < 3),
            ],
        ),
        given("garrison", "Fort", vec![Clause::Gunners(tour % 8 < 4)]),
        given(
            "garrison",
            "Patrols",
            vec![Clause::Men(Some(5 + tour as u32 % 6))],
        ),
        given(
            "native",
            "Warband",
            strikes.chain([Clause::Convoy(true)]).collect(),
        ),
    ]
}

fn check_duties(before: &[Man], world: &Frontier, setting: &Setting) {
    let (duties, outlook) = (&world.week.duties, &world.week.outlook);
    assert_eq!(duties.posts.len(), before.len());
    for (man, post) in before.iter().zip(&duties.posts) {
        let is_right = match post {
            Post::Mission => {
                man.is_fit() && !matches!(man.corps, Corps::Medical | Corps::Quartermaster)
            }
            Post::Patrol(_) => man.is_fit_rifleman(),
            Post::Detail => man.can_man_the_walls(),
            Post::Fort => man.is_fit(),
            Post::Hospital => man.is_serving() && !man.is_fit(),
            Post::Gone => !man.is_serving(),
            Post::Untold => false,
        };
        assert!(is_right, "{man:?} is at {post:?}");
    }
    let (detail, patrols) = (duties.at(Post::Detail), duties.patrols());
    if Footing::of(before, &setting.tables.numbers) == Footing::Full
        && duties.task.mission().is_some()
    {
        assert_eq!(detail.len(), outlook.detail);
        assert!(detail.iter().any(|&id| before[id].rank >= Rank::Corporal));
        assert!(patrols.len() >= 8 && patrols.values().all(|&men| men >= 5));
    }
}

fn check_states(before: &[Man], after: &[Man], week: u32) {
    for (was, is) in before.iter().zip(after) {
        assert_eq!(was.name, is.name);
        assert!(
            was.is_serving() || was.status == is.status,
            "{is:?} came back"
        );
        assert!(
            is.due
                .is_none_or(|due| due > week && is.is_serving() && !is.is_fit()),
            "{is:?}"
        );
        assert!(is.due.is_some() || !is.status.is_lightly_hurt());
    }
}

#[test]
fn over_200_tours_each_man_has_one_place_and_missions_fall_as_two_dice_do() {
    let SetUp {
        setting,
        roster,
        umpire,
        ..
    } = Scenario::default().set_up().unwrap();
    let (mut missions, mut tasks) = (BTreeMap::new(), Vec::new());
    for tour in 0..TOURS {
        let (mut world, seed) = (umpire.clone(), Seed::from_text(&tour.to_string()));
        for number in 1..=52 {
            let (mut dice, mut post) = (
                Dice::new(seed.of_turn(number), RealDice::default()),
                Mailbag::default(),
            );
            let turn = &mut Turn {
                number,
                setting: &setting,
                roster: &roster,
                pooling: Default::default(),
                dice: &mut dice,
                post: &mut post,
                knowledge: &[],
            };
            world.roll_charts(turn);
            let before = world.men.clone();
            let is_unhindered = Footing::of(&before, &setting.tables.numbers) == Footing::Full;
            world.dawn(number, &setting);
            world.begin(
                if number == 1 {
                    orders(tour, &roster)
                } else {
                    Vec::new()
                },
                turn,
            );
            check_duties(&before, &world, &setting);
            let mut engaged = Vec::new();
            while let open @ 1.. = world.play(turn) {
                let forces = world.week.open.iter().flat_map(|fight| &fight.forces);
                for force in forces {
                    assert!(world.men_of(force).all(|man| man.is_fit()
                        || force.name == "Fort" && man.status < Status::SeriouslyWounded));
                    engaged.extend(force.band.named.iter().map(|&id| (force.side, id)));
                }
                (0..open).for_each(|index| world.settle_by_dice(index, turn));
            }
            assert!(itertools::Itertools::all_unique(
                &mut engaged
                    .iter()
                    .map(|(side, id)| (*side == Side::Garrison, id))
            ));
            check_states(&before, &world.men, number);
            let task = world.week.duties.task;
            tasks.extend((!tasks.contains(&task)).then_some(task));
            if let Some(mission) = task.mission().filter(|_| is_unhindered) {
                *missions.entry(mission.name()).or_insert(0.0) += 1.0;
            }
            if world.verdict(&setting).is_some() {
                break;
            }
        }
        assert!(world.verdict(&setting).is_some());
    }
    assert!(
        [
            Task::Weather,
            Task::Explosion,
            Task::Depleted,
            Task::Besieged
        ]
        .iter()
        .all(|task| tasks.contains(task))
    );
    let ways_in_36 = [
        (Mission::Assault, 1.0),
        (Mission::Raid, 2.0),
        (Mission::Pursuit, 7.0),
        (Mission::Trap, 5.0),
        (Mission::Escort, 11.0),
        (Mission::Ambush, 4.0),
        (Mission::Rescue, 5.0),
        (Mission::SpecialEscort, 1.0),
    ];
    let total: f64 = missions.values().sum();
    let deviation = |(mission, ways): (Mission, f64)| {
        (missions[mission.name()] - total * ways / 36.0).powi(2) / (total * ways / 36.0)
    };
    // Chi-squared with seven degrees of freedom passes 24.3 once in a thousand times.
    assert!(
        total > 5_000.0 && ways_in_36.map(deviation).iter().sum::<f64>() < 24.3,
        "{missions:?}"
    );
}
