// In each section, the line after the comment is rejected at that column with that message.

tt.func @k(%p: !tt.ptr<f32>) {
  // 16: the value '%q' is not defined
  %0 = tt.load %q : !tt.ptr<f32>
  tt.return
}
// -----
tt.func @k(%p: !tt.ptr<f32>) {
  // 16: '%p' has type !tt.ptr<f32>, but is used as !tt.ptr<f16>
  %0 = tt.load %p : !tt.ptr<f16>
  tt.return
}
// -----
tt.func @k(%x: i32) {
  // 26: expected '->', found 'to'
  %0 = tt.splat %x : i32 to tensor<4xi32>
  tt.return
}
// -----
tt.func @k() {
  // 8: 'tt.make_range' needs a result of `end - start` integers
  %0 = tt.make_range {end = 8 : i32, start = 0 : i32} : tensor<4xi32>
  tt.return
}
// -----
tt.func @k(%x: i32) {
  // 8: operand #0 does not dominate this use
  %0 = arith.addi %1, %x : i32
  %1 = arith.addi %x, %x : i32
  tt.return
}
// -----
tt.func @k(%x: i32) {
  // 23: expected ':'
  %0 = arith.addi %x, %x i32
  tt.return
}
// -----
// 30: the alias '#gone' is not defined before this use
tt.func @k(%x: tensor<4xi32, #gone>) {
  tt.return
}
// -----
// 14: this '{' is never closed; is the file cut short?
tt.func @k() {
  %0 = tt.get_program_id x : i32
// -----
tt.func @k() {
  // 12: this string is never closed
  tt.print "x
  tt.return
}
// -----
// 1: expected an op, such as 'tt.load', found 'modul'
modul {
  tt.func @k() {
    tt.return
  }
}
// -----
tt.func @k() {
  // 11: an op of unknown syntax cannot branch; write it in generic form
  my.jump ^next
^next:
  tt.return
}
// -----
// 10: this location refers to itself, or is nested too deeply
#l = loc(#l)
tt.func @k() {
  tt.return loc(#l)
}
