// A spec's `fields`: what the player chooses, and the numbers that each choice gives to formulas.

import { choiceType, integerType } from "./inputs.js";
import { countUp, folded } from "./lists.js";
import { Ratio } from "./numbers.js";
import { Section, specInteger, specNumber } from "./spec.js";

export class Field {
  constructor(name, node) {
    const section = new Section(node);
    const listed = Array.isArray(node) ? node : section.get("one_of");
    this.name = name;
    this.numbers = listed instanceof Map ? listed : null;
    if (listed) {
      const texts = this.numbers ? [...listed.keys()] : listed;
      this.isNumber = texts.every((text) => /^\d+$/.test(text));
      this.values = this.isNumber ? texts.map(specInteger) : texts;
      this.type = choiceType(this.values);
    } else {
      const [min, max] = [section.integer("min"), section.integer("max")];
      this.isNumber = true;
      this.values = countUp(max - min + 1, min);
      this.type = integerType(min, max);
    }
    this.default = this.isNumber ? section.integer("default") : section.get("default");
  }

  /** The `[name, Ratio]` pairs that this value gives to formulas. */
  variables(value) {
    const own = this.isNumber ? [[this.name, new Ratio(value)]] : [];
    const more = this.numbers ? [...this.entry(this.numbers, value)] : [];
    return [...own, ...more.map(([name, text]) => [name.toLowerCase(), specNumber(text)])];
  }

  /** Whether it gives formulas a variable of this name. */
  gives(name) {
    return this.variables(this.values[0]).some(([own]) => own === name);
  }

  isUsedBy(formulas) {
    return formulas.some((formula) => [...(formula?.names ?? [])].some((name) => this.gives(name)));
  }

  isKey(key, value) {
    if (this.isNumber) return String(specNumber(key)) === String(value);
    return folded(key) === folded(value);
  }

  /** What a Map, whose keys are this field's values, holds for one of them. */
  entry(map, value) {
    return [...map].find(([key]) => this.isKey(key, value))?.[1];
  }
}

export function fieldsOf(spec) {
  return [...spec.section("fields").map].map(([name, node]) => new Field(name, node));
}

/** Some fields' values, as a Map by Field, and the variables that they give. */
export function withChoices(values) {
  const variables = new Map([...values].flatMap(([field, value]) => field.variables(value)));
  return { values, variables };
}

/** Reads these fields, and adds them to any that were chosen before. */
export function readFields(input, fields, earlier = []) {
  const take = (field) => input.take(field.name, field.type, { default: field.default });
  return withChoices(new Map([...earlier, ...fields.map((field) => [field, take(field)])]));
}

/** Every way to choose these fields. */
export function allChoices(fields) {
  let lists = [[]];
  for (const field of fields) {
    lists = lists.flatMap((list) => field.values.map((value) => [...list, [field, value]]));
  }
  return lists.map((list) => withChoices(new Map(list)));
}
