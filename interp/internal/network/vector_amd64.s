// The loops of vector.go with AVX2. Those over rows keep 256 bytes of the layer in Y0 to Y7 at a time.

#include "go_asm.h"
#include "textflag.h"

#define EACH(step, at) step(0, at, Y0); step(32, at, Y1); step(64, at, Y2); step(96, at, Y3); step(128, at, Y4); step(160, at, Y5); step(192, at, Y6); step(224, at, Y7)

#define LOAD(offset, at, y) VMOVDQU offset(at), y
#define STORE(offset, at, y) VMOVDQU y, offset(at)
#define ADD_WHOLE(offset, at, y) VPADDW offset(at), y, y
#define SUB_WHOLE(offset, at, y) VPSUBW offset(at), y, y
#define ZERO(offset, at, y) VXORPS y, y, y
#define ADD(offset, at, y) VADDPS offset(at), y, y
#define ADD_TO(offset, at, y) VADDPS offset(at), y, Y8; VMOVUPS Y8, offset(at)
#define CLIP(offset, at, y) VMAXPS Y8, y, y; VMINPS Y9, y, y

// ROW points AX at the part of the row of input number CX of a list, where SI is that part of the first row.
#define ROW(list, bytes) MOVWQZX (list)(CX*2), AX; IMULQ $(bytes*const_width), AX; ADDQ SI, AX

#define ONES(x, y) MOVL $0x3f800000, AX; VMOVD AX, x; VPBROADCASTD x, y

TEXT ·changeWholeAVX(SB), NOSPLIT, $0-80
	MOVQ sums+0(FP), DI
	MOVQ rows_base+8(FP), SI
	MOVQ added_base+32(FP), R8
	MOVQ removed_base+56(FP), R9
	MOVQ $(const_width/128), DX

part:
	EACH(LOAD, DI)
	MOVQ added_len+40(FP), CX

add:
	DECQ CX
	JS   added
	ROW(R8, 2)
	EACH(ADD_WHOLE, AX)
	JMP  add

added:
	MOVQ removed_len+64(FP), CX

remove:
	DECQ CX
	JS   removed
	ROW(R9, 2)
	EACH(SUB_WHOLE, AX)
	JMP  remove

removed:
	EACH(STORE, DI)
	ADDQ $256, DI
	ADDQ $256, SI
	DECQ DX
	JNZ  part
	VZEROUPPER
	RET

#define WEIGH_WHOLE(offset, at, y) VPMAXSW offset(DI), Y8, y; VPMINSW Y9, y, y; VPMULLW offset(at), y, Y11; VPMADDWD Y11, y, y; VPADDD y, Y10, Y10

TEXT ·weighWholeAVX(SB), NOSPLIT, $0-20
	MOVQ         sums+0(FP), DI
	MOVQ         head+8(FP), SI
	VPXOR        Y8, Y8, Y8
	MOVL         $const_hiddenOne, AX
	VMOVD        AX, X9
	VPBROADCASTW X9, Y9
	VPXOR        Y10, Y10, Y10
	MOVQ         $(const_width/128), DX

part:
	EACH(WEIGH_WHOLE, SI)
	ADDQ         $256, DI
	ADDQ         $256, SI
	DECQ         DX
	JNZ          part
	VEXTRACTI128 $1, Y10, X0
	VPADDD       X10, X0, X0
	VPSHUFD      $0x4e, X0, X1
	VPADDD       X1, X0, X0
	VPSHUFD      $0xb1, X0, X1
	VPADDD       X1, X0, X0
	VMOVD        X0, AX
	MOVL         AX, ret+16(FP)
	VZEROUPPER
	RET

TEXT ·activateAVX(SB), NOSPLIT, $0-56
	MOVQ   units+0(FP), DI
	MOVQ   rows_base+8(FP), SI
	MOVQ   inputs_base+32(FP), R8
	VXORPS Y8, Y8, Y8
	ONES(X9, Y9)
	MOVQ   $(const_width/64), DX

part:
	EACH(ZERO, DI)
	MOVQ inputs_len+40(FP), CX

add:
	DECQ CX
	JS   added
	ROW(R8, 4)
	EACH(ADD, AX)
	JMP  add

added:
	EACH(CLIP, DI)
	EACH(STORE, DI)
	ADDQ $256, DI
	ADDQ $256, SI
	DECQ DX
	JNZ  part
	VZEROUPPER
	RET

#define WEIGH(offset, at, y) VMOVUPS offset(DI), Y8; VMULPS Y8, Y8, Y8; VFMADD231PS offset(at), Y8, y

TEXT ·weighAVX(SB), NOSPLIT, $0-20
	MOVQ units+0(FP), DI
	MOVQ head+8(FP), SI
	EACH(ZERO, DI)
	MOVQ $(const_width/64), DX

part:
	EACH(WEIGH, SI)
	ADDQ         $256, DI
	ADDQ         $256, SI
	DECQ         DX
	JNZ          part
	VADDPS       Y4, Y0, Y0
	VADDPS       Y5, Y1, Y1
	VADDPS       Y6, Y2, Y2
	VADDPS       Y7, Y3, Y3
	VADDPS       Y2, Y0, Y0
	VADDPS       Y3, Y1, Y1
	VADDPS       Y1, Y0, Y0
	VEXTRACTF128 $1, Y0, X1
	VADDPS       X1, X0, X0
	VHADDPS      X0, X0, X0
	VHADDPS      X0, X0, X0
	VMOVSS       X0, ret+16(FP)
	VZEROUPPER
	RET

TEXT ·blameAVX(SB), NOSPLIT, $0-36
	MOVQ         units+0(FP), DI
	MOVQ         head+8(FP), SI
	MOVQ         ofHead+16(FP), R8
	MOVQ         ofSums+24(FP), R9
	VBROADCASTSS err+32(FP), Y8
	ONES(X9, Y9)
	XORQ         CX, CX

next:
	VMOVUPS     (DI)(CX*4), Y0
	VMULPS      Y8, Y0, Y1         // the error times the unit
	VMOVUPS     (R8)(CX*4), Y2
	VFMADD231PS Y0, Y1, Y2
	VMOVUPS     Y2, (R8)(CX*4)
	VCMPPS      $1, Y9, Y0, Y0     // which units are below 1
	VADDPS      Y1, Y1, Y1
	VANDPS      Y0, Y1, Y1
	VMOVUPS     (R9)(CX*4), Y2
	VFMADD231PS (SI)(CX*4), Y1, Y2
	VMOVUPS     Y2, (R9)(CX*4)
	ADDQ        $8, CX
	CMPQ        CX, $const_width
	JB          next
	VZEROUPPER
	RET

TEXT ·addToRowsAVX(SB), NOSPLIT, $0-56
	MOVQ gradient+0(FP), DI
	MOVQ rows_base+8(FP), SI
	MOVQ inputs_base+32(FP), R8
	MOVQ $(const_width/64), DX

part:
	EACH(LOAD, DI)
	MOVQ inputs_len+40(FP), CX

add:
	DECQ CX
	JS   added
	ROW(R8, 4)
	EACH(ADD_TO, AX)
	JMP  add

added:
	ADDQ $256, DI
	ADDQ $256, SI
	DECQ DX
	JNZ  part
	VZEROUPPER
	RET
