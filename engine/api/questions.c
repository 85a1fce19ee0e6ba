#include "api/questions.h"

static void require(const Subject *subject, JsonValue name, Needs needs) {
  if (needs >= NEEDS_RUN && !subject->run) json_reject(name, "is a question about a run");
  if (needs >= NEEDS_INPUT && !subject->module) json_reject(name, "is a question about an input");
  if (needs == NEEDS_RECORDING) run_seek(subject->run, subject->run->position);
}

static const Question *find(const Question *list, const char *name) {
  for (; list && list->name; list++)
    if (!strcmp(list->name, name)) return list;
  return NULL;
}

void questions_answer(const Subject *subject, JsonValue question, Json answer) {
  JsonValue name = json_member(question, "ask"), at = json_member(question, "at");
  const char *asked = json_string(name);
  Run *run = subject->run;
  if (json_present(at)) {
    require(subject, name, NEEDS_RECORDING);
    run_seek(run, json_index_or(at, 0));
  }
  for (const ApiQuestion *const *list = QUESTION_LISTS; *list; list++)
    for (const ApiQuestion *each = *list; each->name; each++) {
      if (strcmp(each->name, asked) != 0) continue;
      require(subject, name, each->needs);
      each->answer(subject, question, answer);
      return;
    }
  const Question *own = run ? find(run->pass->questions, asked) : NULL;
  if (own) require(subject, name, NEEDS_RECORDING);
  if (run && !own) own = find(run->pass->unrecorded_questions, asked);
  if (own) {
    own->answer(run->state, question, answer);
    return;
  }
  json_reject(name, "is `%s`, which is no question here", asked);
}
