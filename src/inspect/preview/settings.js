// The first tab: what the NewGRF says of itself, and its settings as the game offers them.

function control({ is_switch, limits: [min, max], value_names: names, default: usual }, set) {
  if (is_switch) return element('input', { type: 'checkbox', checked: usual !== 0, onchange() { set(+this.checked); } });
  const named = Object.keys(names).filter(value => value >= min && value <= max);
  // The game shows a list only when every value has a name.
  if (named.length === max - min + 1) {
    return element('select', { onchange() { set(+this.value); } },
      named.map(value => element('option', { value, selected: +value === usual }, names[value])));
  }
  const label = element('small', {}), explain = value => label.textContent = names[value] ?? `${min} to ${max}`;
  explain(usual);
  return element('span', {}, label, ' ', element('input', {
    type: 'number', min, max, value: usual,
    onchange() {
      this.value = Math.min(Math.max(Math.round(this.value), min), max);
      explain(this.value);
      set(+this.value);
    },
  }));
}

function settingRows() {
  const parameters = [], line = element('code', { id: 'parameters' });
  const rows = data.settings.map(setting => {
    const { number, name, description, parameter, first_bit, bits } = setting;
    const set = value => {
      const mask = (2 ** Math.min(bits, 32) - 1) << first_bit;
      parameters[parameter] = (parameters[parameter] & ~mask | value << first_bit & mask) >>> 0;
      line.textContent = Array.from(parameters, value => value ?? 0).join(' ');
    };
    // The game has 128 parameters, and ignores a setting of any other.
    if (parameter >= 128) return '';
    set(setting.default);
    return element('label', { className: 'setting' }, element('span', {}, name ?? `Parameter ${number + 1}`),
      control(setting, set), element('small', {}, description ?? ''));
  });
  return [element('h2', {}, 'Settings'), ...rows, element('p', {}, 'As parameters in openttd.cfg: ', line)];
}

function fillAbout() {
  document.title = byId('name').textContent = data.name;
  byId('about').append(element('p', {}, data.description || 'This file has no description.'));
  if (data.settings.length) byId('about').append(element('section', {}, settingRows()));
  if (data.facts.length) byId('about').append(element('h2', {}, 'Facts'), table(data.facts));
}
