//! Tours played on orders, rulings and results drawn at random.

use galloper::engine::Seed;

use super::*;

const ORDERS: [(&str, &str); 14] = [
    ("garrison", "Mission: # men including Miller, the gun"),
    ("garrison", "Mission: sortie, Adams, Thorne"),
    ("garrison", "Fort: # men under Jones, fit men only"),
    ("garrison", "Patrols: # men, Doyle in @, sectors @ and @"),
    ("garrison", "Trap: @\nAdams: desert\nJones: promote"),
    ("garrison", "Harcourt: rest\nMiller: patrol @"),
    ("Afridi", "besiege the fort with #, otherwise raid Mahsud"),
    ("Afridi", "attack the convoy; ambush the patrol in @ with #"),
    ("Afridi", "Dispositions: #% in @, # in @\nRamad: stay home"),
    ("Afridi", "Ramad: lead the second attack\nZaman: promote"),
    ("Mahsud", "raid Afridi with # if band over #"),
    ("Mahsud", "attack the fort with #"),
    ("Mahsud", "Dispositions: half in @, the rest in @"),
    ("Mahsud", "besiege the fort, otherwise ambush a patrol"),
];
const RULINGS: [&str; 10] = [
    "weaken: {garrison: #}",
    "weaken: {Afridi: #}",
    "reinforcements: {garrison: #, Mahsud: #}",
    "status: {Ramad: K, Miller: HS}",
    "status: {Ramad: D, Adams: D}",
    "remove: [Zaman, Ashworth]",
    "mission: trap",
    "mission: special escort\nmove: {Mission: @}",
    "mission: ambush",
    "",
];

struct Noise(Seed);

impl Noise {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        self.0 = self.0.derive("next");
        choices[usize::from(self.0.bytes()[0]) % choices.len()]
    }

    /// `#` becomes a number, and `@` a sector.
    fn fill(&mut self, text: &str) -> String {
        let filled = text.chars().map(|letter| match letter {
            '#' => self
                .pick(&[0, 1, 5, 9, 21, 40, 70, 300, u32::MAX])
                .to_string(),
            '@' => self.pick(&[1, 2, 4, 6, 8, 9]).to_string(),
            _ => letter.to_string(),
        });
        filled.collect()
    }
}

#[test]
fn no_orders_rulings_or_results_break_a_tour() {
    let mut results = 0;
    for seed in (0..6).map(|seed| seed.to_string()) {
        let mut noise = Noise(Seed::from_text(&seed));
        let scenario = "system: glory\ntribes: {Afridi: {chief: Ramad}, Mahsud: {}}";
        let mut table = Table::seeded(scenario, &seed, "");
        while table.game.head().verdict().is_none() && table.game.head().next_turn() <= 20 {
            let mut inputs = Inputs::default();
            for _ in 0..6 {
                let (commander, order) = noise.pick(&ORDERS);
                let order = noise.fill(order);
                let is_first = inputs.orders.iter().all(|(given, _)| given != commander);
                if is_first && table.queries(commander, &order).is_empty() {
                    table.read_back(commander, &order);
                    inputs.orders.push((commander.to_owned(), order));
                }
            }
            let ruling = noise.pick(&RULINGS);
            inputs.rulings = noise.fill(ruling);
            if table.try_begin(&inputs).is_err() {
                table.begin(&inputs.rulings(""));
            }
            while table.game.head().open_battles() > 0 {
                let form = |battle: &galloper::engine::Tabled| {
                    let force = &battle.form.forces[noise.pick(&[0, 1])];
                    noise.fill(&format!(
                        "holds: draw\nlosses: {{{force}: {{killed: #, light: @}}}}"
                    ))
                };
                let forms: Vec<String> = table.battles().iter().map(form).collect();
                match table.settle(&Vec::from_iter(forms.iter().map(String::as_str))) {
                    Ok(()) => results += 1,
                    Err(_) => table.settle_by_dice(),
                }
            }
            let report = table.report();
            let posted: usize = sizes(&table, "").iter().sum();
            assert!(posted <= report["roster"].as_array().unwrap().len());
        }
    }
    assert!(results > 5, "only {results} results were accepted");
}
