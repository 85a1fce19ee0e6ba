// A row gives a formula to the opcodes that match one of its patterns, in which {a,b} is either.
#include "targets/hexagon/semantics.h"

#include "base/context.h"

#define LOAD(kind) "L{2,4}_load" kind "{gp,_io,_pbr,_pci,_pcr,_pi,_ap,_rr,_ur} PS_load" kind "abs"
#define WIDENED "cat($1, asr($1, 31))"

static const struct {
  const char *patterns, *formula;
} ROWS[] = {
    // Transfers.
    {"A2_tfr{,p,si,pi} CONST{32,64} C2_pxfer_map", "$1"},
    {"PS_false", "0"},
    {"PS_true", "-1"},
    {"PS_fi", "slot(fact, $2)"},
    {"C4_addipc", "add(put(own, 0, 2, 0), $1)"},
    {"C2_mux{,ii,ir,ri}", "mux($1, $2, $3)"},

    // Extensions, and values of which only the extension is known.
    {"A2_zxtb C2_tfr{pr,rp}", "zxt($1, 8)"},
    {"A2_zxth", "zxt($1, 16)"},
    {"A2_sxtb", "sxt($1, 8)"},
    {"A2_sxth", "sxt($1, 16)"},
    {"A2_sxtw", WIDENED},
    {"A2_satb " LOAD("rb"), "sxt(own, 8)"},
    {"A2_sath " LOAD("rh"), "sxt(own, 16)"},
    {"A2_satub " LOAD("rub"), "zxt(own, 8)"},
    {"A2_satuh " LOAD("ruh"), "zxt(own, 16)"},

    // Sums.
    {"A2_add{,p,i}", "add($1, $2)"},
    {"A2_addsp", "add(" WIDENED ", $2)"},
    {"A2_sub{,p,ri}", "sub($1, $2)"},
    {"A2_negp", "sub(0, $1)"},
    {"S4_addaddi M2_acci{,i}", "add($1, add($2, $3))"},
    {"S4_subaddi M2_subacc", "add($1, sub($2, $3))"},
    {"M2_nacci{,i}", "sub($1, add($2, $3))"},

    // Products.
    {"M2_mpy{i,smi,sip} M2_dpmpyss_s0", "mul($1, $2)"},
    {"M2_dpmpyuu_s0", "mulu($1, $2)"},
    {"M2_mpysin", "sub(0, mul($1, $2))"},
    {"M2_mpy_up", "lsr(mul($1, $2), 32)"},
    {"M2_mpyu_up", "lsr(mulu($1, $2), 32)"},
    {"M4_mpyr{i,r}_add{i,r} M4_mpyri_addr_u2 M2_mac{i,sip} M2_dpmpyss_acc_s0",
     "add($1, mul($2, $3))"},
    {"M2_macsin M2_mnaci M2_dpmpyss_nac_s0", "sub($1, mul($2, $3))"},
    {"M2_dpmpyuu_acc_s0", "add($1, mulu($2, $3))"},
    {"M2_dpmpyuu_nac_s0", "sub($1, mulu($2, $3))"},

    // Logic, on integers and on predicates.
    {"A2_and{,p,ir} C2_and", "and($1, $2)"},
    {"A2_or{,p,ir} C2_or", "or($1, $2)"},
    {"A2_xor{,p} C2_xor", "xor($1, $2)"},
    {"A2_not{,p} C2_not", "not($1)"},
    {"A4_andn{,p} C2_andn", "and($1, not($2))"},
    {"A4_orn{,p} C2_orn", "or($1, not($2))"},
    {"{M4,C4}_and_and", "and($1, and($2, $3))"},
    {"{M4,C4}_and_andn", "and($1, and($2, not($3)))"},
    {"{M4,C4}_and_or", "and($1, or($2, $3))"},
    {"C4_and_orn", "and($1, or($2, not($3)))"},
    {"M4_and_xor", "and($1, xor($2, $3))"},
    {"{M4,C4}_or_and S4_or_andi{,x}", "or($1, and($2, $3))"},
    {"{M4,C4}_or_andn", "or($1, and($2, not($3)))"},
    {"{M4,C4}_or_or S4_or_ori", "or($1, or($2, $3))"},
    {"C4_or_orn", "or($1, or($2, not($3)))"},
    {"M4_or_xor", "or($1, xor($2, $3))"},
    {"M4_xor_and", "xor($1, and($2, $3))"},
    {"M4_xor_andn", "xor($1, and($2, not($3)))"},
    {"M4_xor_or", "xor($1, or($2, $3))"},
    {"M4_xor_xacc", "xor($1, xor($2, $3))"},

    // Shifts, alone and with a second operation.
    {"S2_asl_i_{r,p}", "shl($1, $2)"},
    {"S2_lsr_i_{r,p}", "lsr($1, $2)"},
    {"S2_asr_i_{r,p}", "asr($1, $2)"},
    {"A2_aslh", "shl($1, 16)"},
    {"A2_asrh", "asr($1, 16)"},
    {"S2_asr_i_r_rnd", "asr(add(asr(" WIDENED ", $2), 1), 1)"},
    {"S2_asr_i_r_rnd_goodsyntax", "asr(add(asr(shl(" WIDENED ", 1), $2), 1), 1)"},
    {"S2_asl_i_{r,p}_acc S4_addi_asl_ri S2_addasl_rrri", "add($1, shl($2, $3))"},
    {"S2_asl_i_{r,p}_nac S4_subi_asl_ri", "sub($1, shl($2, $3))"},
    {"S2_asl_i_{r,p}_and S4_andi_asl_ri", "and($1, shl($2, $3))"},
    {"S2_asl_i_{r,p}_or S4_ori_asl_ri", "or($1, shl($2, $3))"},
    {"S2_asl_i_{r,p}_xacc", "xor($1, shl($2, $3))"},
    {"S2_lsr_i_{r,p}_acc S4_addi_lsr_ri", "add($1, lsr($2, $3))"},
    {"S2_lsr_i_{r,p}_nac S4_subi_lsr_ri", "sub($1, lsr($2, $3))"},
    {"S2_lsr_i_{r,p}_and S4_andi_lsr_ri", "and($1, lsr($2, $3))"},
    {"S2_lsr_i_{r,p}_or S4_ori_lsr_ri", "or($1, lsr($2, $3))"},
    {"S2_lsr_i_{r,p}_xacc", "xor($1, lsr($2, $3))"},
    {"S2_asr_i_{r,p}_acc", "add($1, asr($2, $3))"},
    {"S2_asr_i_{r,p}_nac", "sub($1, asr($2, $3))"},
    {"S2_asr_i_{r,p}_and", "and($1, asr($2, $3))"},
    {"S2_asr_i_{r,p}_or", "or($1, asr($2, $3))"},

    // Fields.
    {"S2_insert{,p}", "put($1, $2, $3, $4)"},
    {"S2_extractu{,p}", "zxt(lsr($1, $3), $2)"},
    {"S4_extract{,p}", "sxt(lsr($1, $3), $2)"},
    {"S2_clrbit_i", "put($1, 0, 1, $2)"},
    {"S2_setbit_i", "put($1, 1, 1, $2)"},
    {"S2_togglebit_i", "put($1, not(lsr($1, $2)), 1, $2)"},
    {"A4_bitspliti", "cat(zxt($1, $2), lsr($1, $2))"},

    // Permutations.
    {"A2_combine{w,ii} A4_combine{ii,ir,ri}", "cat(low($2, 32), $1)"},
    {"V6_vcombine", "cat($2, $1)"},
    {"A2_combine_ll", "cat(low($2, 16), $1)"},
    {"A2_combine_lh", "cat(low(lsr($2, 16), 16), $1)"},
    {"A2_combine_hl", "put($1, $2, 16, 0)"},
    {"A2_combine_hh", "put($1, lsr($2, 16), 16, 0)"},
    {"S2_packhl", "cat(put($2, $1, 16, 16), put($1, lsr($2, 16), 16, 0))"},
    {"S2_shuffeb", "or(and($2, 0xff00ff00ff00ff), shl(and($1, 0xff00ff00ff00ff), 8))"},
    {"S2_shuffob", "or(and(lsr($2, 8), 0xff00ff00ff00ff), and($1, 0xff00ff00ff00ff00))"},
    {"S2_shuffeh", "or(and($2, 0xffff0000ffff), shl(and($1, 0xffff0000ffff), 16))"},
    {"S2_shuffoh", "or(and(lsr($2, 16), 0xffff0000ffff), and($1, 0xffff0000ffff0000))"},
    {"C2_mask", "bytes($1)"},

    // Counts and tests.
    {"S2_cl0{,p}", "clz($1)"},
    {"S2_cl1{,p}", "clz(not($1))"},
    {"S2_clb{,p}", "clz(xor($1, fold(asr($1, 63))))"},
    {"S2_ct0{,p}", "ctz($1)"},
    {"S2_ct1{,p}", "ctz(not($1))"},
    {"C2_all8", "all(low($1, 8))"},
    {"C2_any8", "not(all(not(low($1, 8))))"},
    {"S2_tstbit_i", "sxt(fold(lsr($1, $2)), 1)"},
    {"S4_ntstbit_i", "sxt(not(lsr($1, $2)), 1)"},
    // LLVM leaves these wholly unknown, while it takes other predicates to have 8 bits.
    {"C2_bits{clr,clri,set} C4_nbits{clr,clri,set}", "own"},
};

// The pattern ends at a space or a NUL.
static bool matches(const char *pattern, Text name) {
  for (; *pattern && *pattern != ' ' && *pattern != '{'; pattern++, name.start++, name.length--)
    if (!name.length || *name.start != *pattern) return false;
  if (*pattern != '{') return !name.length;
  const char *after = strchr(pattern, '}') + 1;
  for (size_t length; ++pattern < after; pattern += length) {
    length = strcspn(pattern, ",}");
    if (length <= name.length && !memcmp(pattern, name.start, length) &&
        matches(after, (Text){name.start + length, name.length - length}))
      return true;
  }
  return false;
}

const char *hexagon_formula(Text opcode) {
  for (unsigned i = 0; i < COUNT_OF(ROWS); i++)
    for (Text rest = text_of(ROWS[i].patterns); rest.length;)
      if (matches(text_take(&rest, ' ').start, opcode)) return ROWS[i].formula;
  return NULL;
}
