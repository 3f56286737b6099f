//! The helpers that templates may call.

use handlebars::{Handlebars, JsonRender, handlebars_helper};

use crate::prose;

/// No table is wider, and a template cannot then ask for all the memory there is.
const WIDEST: u64 = 200;

handlebars_helper!(list: |items: array| prose::list(items.iter().map(JsonRender::render)));
handlebars_helper!(count: |number: i64, one: str, many: str| prose::count(number, one, many));
handlebars_helper!(capital: |text: Json| prose::capitalised(&text.render()));
handlebars_helper!(lower: |text: Json| text.render().to_lowercase());
handlebars_helper!(upper: |text: Json| text.render().to_uppercase());
handlebars_helper!(pad: |text: Json, width: i64| {
    let (text, columns) = (text.render(), width.unsigned_abs().min(WIDEST) as usize);
    if width < 0 { format!("{text:>columns$}") } else { format!("{text:columns$}") }
});

pub(super) fn register(handlebars: &mut Handlebars) {
    handlebars.register_helper("list", Box::new(list));
    handlebars.register_helper("count", Box::new(count));
    handlebars.register_helper("capital", Box::new(capital));
    handlebars.register_helper("lower", Box::new(lower));
    handlebars.register_helper("upper", Box::new(upper));
    handlebars.register_helper("pad", Box::new(pad));
}
