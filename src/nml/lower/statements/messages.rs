//! `error`: Action B.

use crate::lang;
use crate::nml::lower::Lowerer;
use crate::nml::lower::output::Skip;
use crate::nml::model::{Located, Message, Value};
use crate::spec::DEFAULT_LANGUAGE;

impl Lowerer<'_> {
    /// An Action B for each language. The game shows the first that suits, so the default comes last.
    pub fn message(&mut self, message: &Message) {
        self.report.at = message.severity.span;
        let mut start = self.out.draft(&[0x0B]);
        self.write(&mut start, message.severity.value, 1);
        let parameters = message.parameters.iter().map(|parameter| {
            self.report.at = parameter.span;
            self.in_parameter(parameter.value)
        });
        let parameters: Vec<u8> = parameters.collect();
        let parts = || [message.text].into_iter().chain(message.data);
        let mut languages = vec![DEFAULT_LANGUAGE];
        for part in parts().filter(|part| matches!(part.value, Value::Node(_))) {
            let Some(text) = self.text(part.value) else { return };
            languages.extend(text.translations.into_iter().map(|(language, _)| language));
        }
        languages.sort_unstable();
        languages.dedup();
        for language in languages {
            let mut draft = self.out.draft(&start.bytes);
            draft.patches.extend(&start.patches);
            draft.origin = Some(message.severity.span);
            draft
                .byte(language)
                .place(message.text.span)
                .byte(message.text.value.int().map_or(0xFF, |built_in| built_in as u8));
            for Located { value, span } in parts().filter(|part| part.value.int().is_none()) {
                self.report.at = span;
                let text = match value {
                    Value::Text(text) => lang::encode_literal(&self.values.texts[text]),
                    _ => {
                        self.string_call(value).map_or(Ok(Vec::new()), |call| self.languages.render_in(&call, language))
                    }
                };
                draft.place(span).text(&self.rendered(value, text).unwrap_or_default());
            }
            if message.data.is_some() {
                for (given, &number) in message.parameters.iter().zip(&parameters) {
                    draft.place(given.span).byte(number);
                }
            }
            self.emit(draft, Skip::BY_9);
        }
    }
}
