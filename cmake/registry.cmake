# Sets `registry` to a generated C file that lists what the files in engine/api/passes and
# engine/api/questions define, so that adding one of those takes no other edit.
function(passlens_list_names names folder suffix)
  file(GLOB files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/engine/api/${folder}/*.c")
  list(TRANSFORM files REPLACE ".*/(.*)\\.c$" "\\1_${suffix}")
  list(TRANSFORM files TOUPPER)
  set(${names} ${files} PARENT_SCOPE)
endfunction()

passlens_list_names(passes passes PASS)
passlens_list_names(questions questions QUESTIONS)
list(JOIN passes ", " pass_names)
list(JOIN passes ", &" pass_addresses)
list(JOIN questions "[], " question_names)
list(JOIN questions ", " question_addresses)
set(registry "${PROJECT_BINARY_DIR}/registry.c")
file(CONFIGURE OUTPUT "${registry}" CONTENT [[
#include "api/passes.h"
#include "api/questions.h"
extern const Pass ${pass_names};
extern const ApiQuestion ${question_names}[];
const Pass *const PASSES[] = {&${pass_addresses}, NULL};
const ApiQuestion *const QUESTION_LISTS[] = {${question_addresses}, NULL};
]])
