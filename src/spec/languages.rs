//! The languages that the game has.

/// The language of a text that stands in for all that have none of their own.
pub const DEFAULT_LANGUAGE: u8 = 0x7F;

/// Before this GRF version, a language byte below 0x40 has a bit for each of the first five languages.
pub const LANGUAGE_IDS_SINCE: u8 = 7;
pub const LANGUAGES_WITH_BITS: u8 = 5;

/// `de_DE`
pub fn language_code(id: u8) -> Option<&'static str> {
    LANGUAGES.iter().find(|language| language.0 == id).map(|language| language.1)
}

/// What a language's file is usually called, without its ending, and the language's plural rule.
pub fn language_file(id: u8) -> Option<(&'static str, u8)> {
    LANGUAGES.iter().find(|language| language.0 == id).map(|language| (language.2, language.3))
}

/// The id for such a name: 2 for `german`.
pub fn language_of_file(name: &str) -> Option<u8> {
    LANGUAGES.iter().find(|language| language.2.eq_ignore_ascii_case(name)).map(|language| language.0)
}

/// The id, the code, the name of the game's own file, and the plural rule.
#[rustfmt::skip]
static LANGUAGES: &[(u8, &str, &str, u8)] = &[
    (0x00, "en_US", "english_US", 0), (0x01, "en_GB", "english", 0), (0x02, "de_DE", "german", 0),
    (0x03, "fr_FR", "french", 2), (0x04, "es_ES", "spanish", 0), (0x05, "eo_EO", "esperanto", 0),
    (0x06, "io_IO", "ido", 0), (0x07, "ru_RU", "russian", 6), (0x08, "ga_IE", "irish", 4),
    (0x09, "mt_MT", "maltese", 12), (0x0A, "ta_IN", "tamil", 0), (0x0B, "cv_RU", "chuvash", 0),
    (0x0C, "zh_TW", "traditional_chinese", 1), (0x0D, "sr_RS", "serbian", 6), (0x0E, "nn_NO", "norwegian_nynorsk", 0),
    (0x0F, "cy_GB", "welsh", 0), (0x10, "be_BY", "belarusian", 6), (0x11, "mr_IN", "marathi", 0),
    (0x12, "fo_FO", "faroese", 0), (0x13, "gd_GB", "gaelic", 13), (0x14, "ar_EG", "arabic_egypt", 1),
    (0x15, "cs_CZ", "czech", 10), (0x16, "sk_SK", "slovak", 10), (0x17, "hi_IN", "hindi", 0),
    (0x18, "bg_BG", "bulgarian", 0), (0x1B, "af_ZA", "afrikaans", 0), (0x1E, "el_GR", "greek", 2),
    (0x1F, "nl_NL", "dutch", 0), (0x21, "eu_ES", "basque", 0), (0x22, "ca_ES", "catalan", 0),
    (0x23, "lb_LU", "luxembourgish", 0), (0x24, "hu_HU", "hungarian", 2), (0x26, "mk_MK", "macedonian", 0),
    (0x27, "it_IT", "italian", 0), (0x28, "ro_RO", "romanian", 14), (0x29, "is_IS", "icelandic", 0),
    (0x2A, "lv_LV", "latvian", 3), (0x2B, "lt_LT", "lithuanian", 5), (0x2C, "sl_SI", "slovenian", 8),
    (0x2D, "da_DK", "danish", 0), (0x2E, "sv_SE", "swedish", 0), (0x2F, "nb_NO", "norwegian_bokmal", 0),
    (0x30, "pl_PL", "polish", 7), (0x31, "gl_ES", "galician", 0), (0x32, "fy_NL", "frisian", 0),
    (0x33, "uk_UA", "ukrainian", 6), (0x34, "et_EE", "estonian", 0), (0x35, "fi_FI", "finnish", 0),
    (0x36, "pt_PT", "portuguese", 0), (0x37, "pt_BR", "brazilian_portuguese", 2), (0x38, "hr_HR", "croatian", 6),
    (0x39, "ja_JP", "japanese", 1), (0x3A, "ko_KR", "korean", 11), (0x3C, "ms_MY", "malay", 0),
    (0x3D, "en_AU", "english_AU", 0), (0x3E, "tr_TR", "turkish", 1), (0x40, "mi_NZ", "maori", 0),
    (0x42, "th_TH", "thai", 1), (0x54, "vi_VN", "vietnamese", 1), (0x55, "es_MX", "spanish_MX", 0),
    (0x56, "zh_CN", "simplified_chinese", 1), (0x5A, "id_ID", "indonesian", 1), (0x5C, "ur_PK", "urdu", 0),
    (0x61, "he_IL", "hebrew", 0), (0x62, "fa_IR", "persian", 0), (0x66, "la_VA", "latin", 0),
];

/// The names of a language's genders and of its cases, each parted by spaces.
pub fn grammar(id: u8) -> [&'static str; 2] {
    GRAMMARS.iter().find(|language| language.0 == id).map_or([""; 2], |language| [language.1, language.2])
}

static GRAMMARS: &[(u8, &str, &str)] = &[
    (0x02, "m w n p", ""),
    (0x03, "m m2 f", ""),
    (0x04, "m f mp fp", ""),
    (0x05, "", "n"),
    (0x07, "m f n p", "m f n p nom gen dat acc abl pre"),
    (0x0D, "muški ženski srednji", "nom big gen dat aku vok lok ins"),
    (0x0E, "masculine feminine neuter", "small"),
    (0x10, "m f n p", "m f n p nom gen dat acc abl pre"),
    (0x12, "m f n", ""),
    (0x13, "m f", "nom gen dat voc"),
    (0x15, "m f n map mnp fp np", "nom gen dat acc voc loc ins big small"),
    (0x16, "m z s", "g"),
    (0x18, "m f n p", "m f n p"),
    (0x1B, "male", ""),
    (0x1E, "m f n", "subs date geniki"),
    (0x22, "Masculin Femenin", ""),
    (0x24, "", "t ba"),
    (0x27, "m ma f", "ms mp fs fp"),
    (0x29, "karlkyn kvenkyn hvorugkyn", ""),
    (0x2A, "m f", "kas"),
    (0x2B, "vyr mot", "kas ko kam ka kuo kur kreip"),
    (0x2C, "", "r d t"),
    (0x2F, "masculine feminine neuter", "small"),
    (0x30, "m f n", "d c b n m w"),
    (0x31, "m f n", ""),
    (0x33, "m f s mn", "r d z"),
    (0x34, "", "g in sü"),
    (0x36, "n m f mp fp", ""),
    (0x37, "m f", ""),
    (0x38, "male female middle", "nom gen dat aku vok lok ins"),
    (0x3A, "m f", ""),
    (0x3E, "", "tamlanan"),
    (0x55, "m f mp fp", ""),
    (0x5C, "m f", ""),
    (0x61, "m f", "singular plural gen"),
    (0x66, "m f n mp fp np", "gen acc abl dat"),
];
