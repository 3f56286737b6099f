//! Every cell of the printed charts. Those of events are checked by what they do, in the suite.

use itertools::Itertools;

use super::charts::Charts;
use crate::engine::Table;
use crate::systems::glory::calendar::{Climate, Hemisphere, Season, Weather};
use crate::systems::glory::men::Status;
use crate::systems::glory::score::Deed;
use crate::systems::glory::tables::{Activity, Prognosis, Tables};

const FROM_WINTER: [Season; 4] = [Season::Winter, Season::Spring, Season::Summer, Season::Fall];

fn printed(climate: Climate) -> Tables {
    Charts::default().over_the_printed(climate).unwrap()
}

fn faces<T: Copy>(table: &Table<T>) -> Vec<T> {
    (1..=6).map(|roll| *table.read(roll)).collect()
}

#[test]
fn ruling_1_the_weather_chart_has_thirteen_columns_under_four_seasons() {
    let zones = [
        (Climate::Temperate, "NNCCSS NNCCRN NNNCCH NNNCCS"),
        (Climate::Tropical, "NNRRCC NNCCRH RRRHHN RRRNNH"),
        (Climate::Harsh, "NNCCSS NNCCRS HHHNNC NNNCCS"),
        (Climate::Desert, "HHNNNN NNNNHH HHHHHN NNNHHN"),
    ];
    let letter = |weather: Weather| format!("{weather:?}").remove(0);
    for (climate, row) in zones {
        let tables = printed(climate);
        let seasons = FROM_WINTER.map(|season| {
            faces(tables.weather.of(season))
                .into_iter()
                .map(letter)
                .join("")
        });
        assert_eq!(seasons.join(" "), row, "{climate:?}");
    }
}

#[test]
fn the_calendar_runs_from_march_in_both_hemispheres() {
    let calendar = printed(Climate::Harsh).calendar;
    let months = (1..=52)
        .map(|week| &calendar.month_name(week)[..3])
        .dedup_with_count();
    assert_eq!(
        months
            .map(|(weeks, month)| format!("{month} {weeks}"))
            .join(" "),
        "Mar 5 Apr 4 May 4 Jun 4 Jul 5 Aug 4 Sep 4 Oct 5 Nov 4 Dec 4 Jan 5 Feb 4"
    );
    let seasons = |hemisphere| {
        (1..=52)
            .map(|week| calendar.season(week, hemisphere).name())
            .dedup_with_count()
            .collect_vec()
    };
    assert_eq!(
        seasons(Hemisphere::Northern),
        ["spring", "summer", "fall", "winter"].map(|season| (13, season))
    );
    assert_eq!(
        seasons(Hemisphere::Southern),
        ["fall", "winter", "spring", "summer"].map(|season| (13, season))
    );
}

#[test]
fn the_hostile_activity_chart_is_as_printed() {
    let tables = printed(Climate::Harsh);
    let column = |season| {
        faces(tables.hostile_activity.of(season))
            .iter()
            .map(|level| format!("{level:?}"))
            .join("")
    };
    assert_eq!(
        FROM_WINTER.map(column),
        ["DEDBEB", "CDCEAB", "CBAADC", "BEADAE"]
    );
    let levels = [
        Activity::A,
        Activity::B,
        Activity::C,
        Activity::D,
        Activity::E,
    ]
    .map(|level| tables.hostile_strength[&level]);
    assert_eq!(
        levels.map(|level| (level.men, level.times)),
        [(150, 0), (0, 2), (100, 0), (50, 0), (0, 0)]
    );
}

#[test]
fn the_mission_cargo_and_presence_charts_are_as_printed() {
    let tables = printed(Climate::Harsh);
    assert_eq!(
        (2..=12)
            .map(|roll| tables.missions.read(roll).name())
            .join(", "),
        "assault, raid, pursuit, pursuit, trap, escort, escort, ambush, rescue, rescue, \
         special escort"
    );
    assert_eq!(
        format!("{:?}", faces(&tables.cargo)),
        "[Settlers, Settlers, Supplies, Supplies, Decoy, Rifles]"
    );
    assert!((1..=10).all(|roll| *tables.presence.read(roll) == roll * 10));
}

#[test]
fn the_injury_charts_are_as_printed() {
    use Prognosis::{Dies, Disabled, Months};
    use Status::{Killed, LightlyWounded as Light, SeriouslyWounded as Serious};
    let tables = printed(Climate::Harsh);
    assert_eq!(
        faces(&tables.serious_injury),
        [Disabled, Months(1), Months(2), Months(3), Months(4), Dies]
    );
    assert_eq!(
        faces(&tables.explosion),
        [true, false, false, false, false, false]
    );
    assert_eq!(
        faces(&tables.explosion_injury),
        [Killed, Serious, Serious, Light, Light, Light]
    );
}

#[test]
fn the_victory_points_are_as_printed() {
    let points = printed(Climate::Harsh).points;
    let native_and_garrison = [
        (Deed::EnlistedMan, (1, -2)),
        (Deed::NcoOrOfficer, (3, -2)),
        (Deed::Specialist, (2, 0)),
        (Deed::Warrior, (-1, 1)),
        (Deed::Follower, (-1, 3)),
        (Deed::Chief, (-1, 30)),
        (Deed::Replacement, (1, -1)),
        (Deed::WagonCaptured, (10, 0)),
        (Deed::WagonEscorted, (0, 5)),
        (Deed::SpecialEscortStopped, (20, 0)),
        (Deed::RivalKilled, (1, 0)),
    ];
    assert_eq!(
        points
            .iter()
            .map(|(deed, worth)| (*deed, (worth.native, worth.garrison)))
            .collect_vec(),
        native_and_garrison
    );
}
