;; Sums the weights of a decision's features. weight-table.ts describes the memory, and kernel.ts has the same sums in
;; JavaScript. After a change, run `npx tsx scripts/build-kernel.ts`.
;;
;; From address 0 stand the features' hashes, from 1024 their homes, from 2048 their rows, and from 3072 the scores.
(module
  (import "table" "memory" (memory 1))
  (import "table" "rowBytes" (global $rowBytes i32))
  (import "table" "buckets" (global $buckets i32))
  (import "table" "homes" (global $homes i32))

  (func (export "sum") (param $count i32)
    (local $end i32) (local $at i32) (local $bucket i32) (local $entry i32) (local $inline i32) (local $score i32)
    (local $rowsEnd i32) (local $column i32) (local $key v128) (local $lanes v128)
    (local.set $end (i32.shl (local.get $count) (i32.const 2)))

    (loop $clear
      (v128.store offset=3072 (i32.shl (local.get $column) (i32.const 1)) (v128.const i64x2 0 0))
      (br_if $clear (i32.lt_u (local.tee $column (i32.add (local.get $column) (i32.const 8))) (global.get $rowBytes))))
    (if (i32.eqz (local.get $end)) (then (return)))

    ;; Each home is read once only to fetch it. With no branch between these reads, their cache misses overlap.
    (loop $fetch
      (local.set $bucket (i32.add (global.get $buckets) (i32.shl
        (i32.wrap_i64 (i64.shr_u
          (i64.mul (i64.load32_u (local.get $at)) (i64.extend_i32_u (global.get $homes)))
          (i64.const 32)))
        (i32.const 6))))
      (i32.store offset=1024 (local.get $at) (local.get $bucket))
      (local.set $entry (i32.or (local.get $entry) (i32.load (local.get $bucket))))
      (br_if $fetch (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 4))) (local.get $end))))
    ;; This keeps the compiler from dropping those reads.
    (i32.store offset=2048 (i32.const 0) (local.get $entry))

    (local.set $at (i32.const 0))
    (loop $features
      (local.set $key (v128.load32_splat (local.get $at)))
      (local.set $bucket (i32.load offset=1024 (local.get $at)))
      (loop $search
        ;; At most one of the eight hashes matches, so its entry is the union of the lanes.
        (local.set $lanes (v128.or
          (v128.and (i32x4.eq (local.get $key) (v128.load (local.get $bucket))) (v128.load offset=32 (local.get $bucket)))
          (v128.and (i32x4.eq (local.get $key) (v128.load offset=16 (local.get $bucket))) (v128.load offset=48 (local.get $bucket)))))
        (local.set $lanes (v128.or (local.get $lanes)
          (i8x16.shuffle 8 9 10 11 12 13 14 15 0 1 2 3 4 5 6 7 (local.get $lanes) (local.get $lanes))))
        (local.set $entry (i32.or (i32x4.extract_lane 0 (local.get $lanes)) (i32x4.extract_lane 1 (local.get $lanes))))
        ;; It goes on only if nothing matched and the bucket is full.
        (i32.and (i32.eqz (local.get $entry)) (i32.ne (i32.load offset=60 (local.get $bucket)) (i32.const 0)))
        (local.set $bucket (i32.add (local.get $bucket) (i32.const 64)))
        (br_if $search))

      ;; Which kind an entry is cannot be predicted, so each is treated as both, and one of the two has no effect.
      (i32.store offset=2048 (local.get $rowsEnd) (i32.sub (local.get $entry) (i32.const 1)))
      (local.set $rowsEnd (i32.add (local.get $rowsEnd) (i32.shl (i32.and (local.get $entry) (i32.const 1)) (i32.const 2))))
      (local.set $inline (i32.and (local.get $entry) (i32.sub (i32.and (local.get $entry) (i32.const 1)) (i32.const 1))))
      (i32.store16 offset=3072 (local.tee $score (i32.and (local.get $inline) (i32.const 255)))
        (i32.add (i32.load16_u offset=3072 (local.get $score))
          (i32.extend8_s (i32.shr_u (local.get $inline) (i32.const 8)))))
      (i32.store16 offset=3072 (local.tee $score (i32.and (i32.shr_u (local.get $inline) (i32.const 16)) (i32.const 255)))
        (i32.add (i32.load16_u offset=3072 (local.get $score)) (i32.shr_s (local.get $inline) (i32.const 24))))
      (br_if $features (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 4))) (local.get $end))))
    (if (i32.eqz (local.get $rowsEnd)) (then (return)))

    ;; The rows are added eight classes at a time.
    (local.set $column (i32.const 0))
    (loop $columns
      (local.set $score (i32.shl (local.get $column) (i32.const 1)))
      (local.set $lanes (v128.load offset=3072 (local.get $score)))
      (local.set $at (i32.const 0))
      (loop $rows
        (local.set $lanes (i16x8.add (local.get $lanes)
          (v128.load8x8_s (i32.add (i32.load offset=2048 (local.get $at)) (local.get $column)))))
        (br_if $rows (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 4))) (local.get $rowsEnd))))
      (v128.store offset=3072 (local.get $score) (local.get $lanes))
      (br_if $columns (i32.lt_u (local.tee $column (i32.add (local.get $column) (i32.const 8))) (global.get $rowBytes))))))
