//! The arguments of each statement, as messages and editors show them. Those in square brackets may be left out.

macro_rules! forms {
    ($($name:ident = $form:literal;)*) => {
        $(pub const $name: &str = $form;)*

        pub const ALL: &[&str] = &[$($name),*];
    };
}

forms! {
    ALTERNATIVE_SPRITES = "alternative_sprites(name, zoom, depth, [file], [mask])";
    BASE_GRAPHICS = "base_graphics([number], [file])";
    DEACTIVATE = "deactivate([grfid ...])";
    DISABLE_ITEM = "disable_item(feature, [first], [last])";
    ENGINE_OVERRIDE = "engine_override([source], target)";
    ERROR = "error(severity, message, [text], [parameter], [parameter])";
    FONT_GLYPH = "font_glyph(size, first, [file])";
    ITEM = "item(feature, [name], [id], [size])";
    PRODUCE = "produce(name, inputs, outputs, [again])";
    PRODUCE_BY_POSITION = "produce(name, in1, in2, in3, out1, out2, [again])";
    RANDOM_SWITCH = "random_switch(feature, scope, name, [triggers])";
    REPLACE = "replace(first, [file])";
    REPLACENEW = "replacenew(type, [file], [offset])";
    SORT = "sort(feature, vehicles)";
    SPRITESET = "spriteset(name, [zoom], [depth], [file], [mask])";
    SWITCH = "switch(feature, scope, name, [parameter ...], value)";
    TEXT = "text(name, probability)";
    TOWN_NAMES = "town_names(name, probability)";
}
