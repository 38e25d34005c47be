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

#[rustfmt::skip]
static LANGUAGES: &[(u8, &str)] = &[
    (0x00, "en_US"), (0x01, "en_GB"), (0x02, "de_DE"), (0x03, "fr_FR"), (0x04, "es_ES"), (0x05, "eo_EO"),
    (0x06, "io_IO"), (0x07, "ru_RU"), (0x08, "ga_IE"), (0x09, "mt_MT"), (0x0A, "ta_IN"), (0x0B, "cv_RU"),
    (0x0C, "zh_TW"), (0x0D, "sr_RS"), (0x0E, "nn_NO"), (0x0F, "cy_GB"), (0x10, "be_BY"), (0x11, "mr_IN"),
    (0x12, "fo_FO"), (0x13, "gd_GB"), (0x14, "ar_EG"), (0x15, "cs_CZ"), (0x16, "sk_SK"), (0x17, "hi_IN"),
    (0x18, "bg_BG"), (0x1B, "af_ZA"), (0x1E, "el_GR"), (0x1F, "nl_NL"), (0x21, "eu_ES"), (0x22, "ca_ES"),
    (0x23, "lb_LU"), (0x24, "hu_HU"), (0x26, "mk_MK"), (0x27, "it_IT"), (0x28, "ro_RO"), (0x29, "is_IS"),
    (0x2A, "lv_LV"), (0x2B, "lt_LT"), (0x2C, "sl_SI"), (0x2D, "da_DK"), (0x2E, "sv_SE"), (0x2F, "nb_NO"),
    (0x30, "pl_PL"), (0x31, "gl_ES"), (0x32, "fy_NL"), (0x33, "uk_UA"), (0x34, "et_EE"), (0x35, "fi_FI"),
    (0x36, "pt_PT"), (0x37, "pt_BR"), (0x38, "hr_HR"), (0x39, "ja_JP"), (0x3A, "ko_KR"), (0x3C, "ms_MY"),
    (0x3D, "en_AU"), (0x3E, "tr_TR"), (0x40, "mi_NZ"), (0x42, "th_TH"), (0x54, "vi_VN"), (0x55, "es_MX"),
    (0x56, "zh_CN"), (0x5A, "id_ID"), (0x5C, "ur_PK"), (0x61, "he_IL"), (0x62, "fa_IR"), (0x66, "la_VA"),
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
