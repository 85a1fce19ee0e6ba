// The options of `passlens regbank`: the mode, the what-ifs and the facts that the user supplies.
#include "regbank/selector.h"

#include "step/words.h"

static const Bank *named_bank(const Target *target, JsonValue setting, Text name) {
  const Bank *bank = target_find_bank(target, name);
  if (!bank)
    json_reject(setting, "names `%.*s`, which is no bank of %s", TEXT_ARGS(name), target->name);
  return bank;
}

static void read_copy_cost(Target *target, JsonValue setting) {
  Text rest = text_of(json_string(setting)), from = text_take(&rest, ':'),
       to = text_take(&rest, '=');
  uint64_t cost = NO_COPY;
  if (!text_is(rest, "impossible") && !(text_to_unsigned(rest, &cost) && cost <= MOST_COST))
    json_reject(setting, "must look like gpr:fpr=10, with a cost up to %d or `impossible`",
                MOST_COST);
  uint32_t source = named_bank(target, setting, from)->index,
           destination = named_bank(target, setting, to)->index;
  if (source == destination) json_reject(setting, "must name two different banks");
  target->copy_costs[source][destination] = (uint32_t)cost;
}

static void read_fact(Settings *settings, JsonValue setting, Arena *arena) {
  const char *text = json_string(setting), *sign = strrchr(text, '=');
  bool holds = sign && text_has_word(text_of("yes float"), sign + 1);
  if (!sign || !(holds || text_has_word(text_of("no integer"), sign + 1)))
    json_reject(setting, "must end in =float, =integer, =yes or =no");
  *map_slot(arena, &settings->facts, text_between(text, sign)) =
      arena_copy(arena, &holds, sizeof holds);
}

const Settings *settings_read(JsonValue options, Target *target, Arena *arena) {
  Settings *settings = NEW(arena, Settings);
  *settings = (Settings){.target = target, .options = options, .departs = target->described};
  JsonValue mode = json_member(options, "mode");
  if (json_present(mode)) settings->mode = json_choice(mode, MODE_NAMES);
  FOR_EACH_ELEMENT (each, json_member(options, "copy-cost")) {
    read_copy_cost(target, each);
    settings->departs = true;
  }
  FOR_EACH_ELEMENT (each, json_member(options, "assume")) read_fact(settings, each, arena);
  settings->departs |= json_count(json_member(options, "pin")) > 0;
  return settings;
}

void settings_pin(Selector *selector) {
  Function *function = selector->function;
  FOR_EACH_ELEMENT (each, json_member(selector->settings->options, "pin")) {
    Text rest = text_of(json_string(each)), name = text_take(&rest, '=');
    if (!rest.length) json_reject(each, "must look like %%7=fpr");
    const Bank *bank = named_bank(selector->target, each, rest);
    Register *reg = function_find_register(function, name);
    if (!reg || !type_is_valid(reg->type))
      json_reject(each, "names `%.*s`, which is no generic register of %.*s", TEXT_ARGS(name),
                  TEXT_ARGS(function->source->name));
    if (reg->class && !selector->assignments.items[reg->id].pinned)
      json_reject(each, "names `%.*s`, whose bank the input gives", TEXT_ARGS(name));
    if (bank->flags_only) json_reject(each, "names %s, which holds only flags", bank->label);
    const char *fault =
        value_verify(function->arena, (ValueMapping){bank, 0}, type_bits(reg->type));
    if (fault) json_reject(each, "cannot hold: %s %s", words_register(function->arena, reg), fault);
    reg->class = bank->symbol;
    selector->assignments.items[reg->id].pinned = true;
  }
}
