package kernel

// The tables of forms. What a form means is said beside its constant.

var (
	oneSet     = exactly(SetSort)
	twoSets    = exactly(SetSort, SetSort)
	oneNumber  = exactly(NumberSort)
	twoNumbers = exactly(NumberSort, NumberSort)
	oneRule    = exactly(RuleSort)
)

var opForms = [numOps]Form{
	OpPoints:     {Name: "points", Value: SetSort, Needs: FieldPoints},
	OpPieces:     {Name: "pieces", Value: SetSort, Allows: FieldPieces, Reads: AspectPieces},
	OpMarked:     {Name: "marked", Value: SetSort, Needs: FieldVar, VarShapes: []Shape{OneSet}, Reads: AspectVar},
	OpOrigin:     {Name: "origin", Value: SetSort, Reads: AspectOrigin},
	OpTarget:     {Name: "target", Value: SetSort, Reads: AspectTarget},
	OpHole:       {Name: "hole", Value: SetSort, Reads: AspectHole},
	OpUnion:      {Name: "union", Value: SetSort, Args: atLeast(0, SetSort)},
	OpInter:      {Name: "inter", Value: SetSort, Args: atLeast(1, SetSort)},
	OpMinus:      {Name: "minus", Value: SetSort, Args: twoSets},
	OpShift:      {Name: "shift", Value: SetSort, Args: oneSet, Allows: FieldDirs},
	OpAdvance:    {Name: "advance", Value: SetSort, Args: exactly(SetSort, NumberSort), Allows: FieldDirs},
	OpFirst:      {Name: "first", Value: SetSort, Args: oneSet},
	OpRay:        {Name: "ray", Value: SetSort, Args: twoSets, Allows: FieldDirs},
	OpTrail:      {Name: "trail", Value: SetSort, Args: twoSets, Allows: FieldDirs | FieldInt},
	OpFlood:      {Name: "flood", Value: SetSort, Args: exactly(SetSort, HoleSort, SetSort)},
	OpFilter:     {Name: "filter", Value: SetSort, Args: exactly(SetSort, HoleSort, NumberSort)},
	OpSetIf:      {Name: "set_if", Value: SetSort, Args: exactly(NumberSort, SetSort, SetSort)},
	OpSetCall:    {Name: "set_call", Value: SetSort, Args: atMost(1, SetSort), Needs: FieldFunc, Reads: aspectReadable},
	OpSetBecause: {Name: "set_because", Value: SetSort, Args: oneSet, Allows: FieldPhrase, Traits: Transparent},

	OpInt:       {Name: "int", Value: NumberSort, Allows: FieldInt},
	OpNumber:    {Name: "number", Value: NumberSort, Needs: FieldVar, VarShapes: []Shape{OneNumber}, Reads: AspectVar},
	OpTotal:     {Name: "total", Value: NumberSort, Args: oneSet, Needs: FieldVar, VarShapes: []Shape{NumberPerPoint}, Reads: AspectVar},
	OpStacked:   {Name: "stacked", Value: NumberSort, Args: exactly(SetSort, NumberSort, NumberSort), Allows: FieldPieces, Reads: aspectStacks},
	OpCount:     {Name: "count", Value: NumberSort, Args: oneSet},
	OpGroups:    {Name: "groups", Value: NumberSort, Args: oneSet, Allows: FieldDirs | FieldInt},
	OpLargest:   {Name: "largest", Value: NumberSort, Args: oneSet, Allows: FieldDirs},
	OpAny:       {Name: "any", Value: NumberSort, Args: oneSet},
	OpLimit:     {Name: "limit", Value: NumberSort, Args: oneSet},
	OpAdd:       {Name: "add", Value: NumberSort, Args: twoNumbers},
	OpSub:       {Name: "sub", Value: NumberSort, Args: twoNumbers},
	OpMul:       {Name: "mul", Value: NumberSort, Args: twoNumbers},
	OpDiv:       {Name: "div", Value: NumberSort, Args: twoNumbers},
	OpMod:       {Name: "mod", Value: NumberSort, Args: twoNumbers},
	OpEq:        {Name: "eq", Value: NumberSort, Args: twoNumbers},
	OpLess:      {Name: "less", Value: NumberSort, Args: twoNumbers},
	OpNot:       {Name: "not", Value: NumberSort, Args: oneNumber},
	OpAnd:       {Name: "and", Value: NumberSort, Args: atLeast(0, NumberSort)},
	OpOr:        {Name: "or", Value: NumberSort, Args: atLeast(0, NumberSort)},
	OpIf:        {Name: "if", Value: NumberSort, Args: exactly(NumberSort, NumberSort, NumberSort)},
	OpCall:      {Name: "call", Value: NumberSort, Args: atMost(1, SetSort), Needs: FieldFunc, Reads: aspectReadable},
	OpBecause:   {Name: "because", Value: NumberSort, Args: oneNumber, Allows: FieldPhrase, Traits: Transparent},
	OpCan:       {Name: "can", Value: NumberSort, Needs: FieldRule, Traits: LooksAhead},
	OpBest:      {Name: "best", Value: NumberSort, Args: oneNumber, Needs: FieldRule, Traits: LooksAhead},
	OpToMove:    {Name: "to_move", Value: NumberSort, Reads: AspectMover},
	OpStuck:     {Name: "stuck", Value: NumberSort, Reads: aspectReadable | AspectHistory, Traits: LooksAhead | EndingsOnly},
	OpSeen:      {Name: "seen", Value: NumberSort, Reads: aspectContents | AspectMover | AspectNext | AspectHistory},
	OpSeenByAny: {Name: "seen_by_any", Value: NumberSort, Reads: aspectContents | AspectHistory},
}

var ruleForms = [numRuleOps]Form{
	RulePick:      {Name: "pick", Needs: FieldPick},
	RuleDo:        {Name: "do", Needs: FieldEffect, Allows: FieldPhrase},
	RuleRequire:   {Name: "require", Needs: FieldCond, Allows: FieldPhrase},
	RuleThen:      {Name: "then", Args: atLeast(0, RuleSort)},
	RuleAnyOf:     {Name: "any_of", Args: atLeast(0, RuleSort)},
	RuleFirstOf:   {Name: "first_of", Args: atLeast(0, RuleSort), Allows: FieldPhrase},
	RuleIf:        {Name: "if", Args: exactly(RuleSort, RuleSort), Needs: FieldCond},
	RuleWhile:     {Name: "while", Args: oneRule, Needs: FieldCond, Traits: Repeats},
	RuleRepeat:    {Name: "repeat", Args: oneRule, Allows: FieldPhrase, Traits: Repeats},
	RuleMayRepeat: {Name: "may_repeat", Args: oneRule, Allows: FieldChooser, Traits: Repeats},
	RuleOptional:  {Name: "optional", Args: oneRule, Allows: FieldChooser},
	RuleMost:      {Name: "most", Args: oneRule, Needs: FieldCond, Allows: FieldPhrase},
	RuleOnly:      {Name: "only", Args: oneRule, Needs: FieldPick},
}

// Stored positions hold the names of acts, so they never change.
var actForms = [numActs]Form{
	ActMove:   {Name: "move", Needs: FieldOrigin | FieldTarget, Allows: FieldCaptures, Changes: AspectOrigin | AspectTarget},
	ActPlace:  {Name: "place", Needs: FieldTarget, Allows: FieldLabel, Changes: AspectOrigin | AspectTarget},
	ActRemove: {Name: "remove", Needs: FieldTarget, Changes: AspectOrigin | AspectTarget},
	ActPoint:  {Name: "point", Needs: FieldTarget, Allows: FieldLabel, Changes: AspectOrigin | AspectTarget},
	ActNamed:  {Name: "action", Allows: FieldLabel | FieldValue},
	ActBecome: {Name: "promote", Allows: FieldLabel},
	ActStop:   {Name: "stop"},
}

var effectForms = [numEffectOps]Form{
	EffectMove:     {Name: "move", Needs: FieldFrom | FieldAt, Reads: AspectPieces | AspectPieceVars, Changes: AspectPieces | AspectPieceVars},
	EffectPut:      {Name: "put", Needs: FieldAt, Allows: FieldPiece, Changes: AspectPieces},
	EffectClear:    {Name: "clear", Needs: FieldAt, Changes: AspectPieces | AspectPieceVars},
	EffectAssign:   {Name: "assign", Needs: FieldVar | FieldValue, Allows: FieldAt, VarShapes: []Shape{OneNumber, OneSet, NumberPerPoint}, Changes: AspectVar},
	EffectAdd:      {Name: "add", Needs: FieldVar | FieldValue, Allows: FieldAt, VarShapes: []Shape{OneNumber, NumberPerPoint}, Reads: AspectVar, Changes: AspectVar},
	EffectGiveTurn: {Name: "give_turn", Allows: FieldPlayer, Changes: AspectNext},
	EffectCall:     {Name: "call", Needs: FieldFunc, Allows: FieldAt, Reads: aspectReadable, Changes: aspectContents | AspectNext},

	EffectPutOnTop:  {Name: "put_on_top", Needs: FieldAt, Allows: FieldPiece, Reads: aspectStacks, Changes: aspectStacks},
	EffectPutUnder:  {Name: "put_under", Needs: FieldAt, Allows: FieldPiece, Reads: aspectStacks, Changes: aspectStacks},
	EffectTakeTop:   {Name: "take_top", Needs: FieldAt | FieldValue, Reads: aspectStacks, Changes: aspectStacks},
	EffectMoveOnTop: {Name: "move_on_top", Needs: FieldFrom | FieldAt | FieldValue, Reads: aspectStacks, Changes: aspectStacks},
	EffectMoveUnder: {Name: "move_under", Needs: FieldFrom | FieldAt | FieldValue, Reads: aspectStacks, Changes: aspectStacks},
}

// A node also reads and changes whatever its Cond, Pick or Effect does.
var nodeForms = [numNodeOps]Form{
	NodePick: {Name: "pick", Needs: FieldPick | FieldNext, Allows: FieldChooser, Traits: Awaits},
	Choice:   {Name: "choice", Allows: FieldOptions | FieldChooser, Traits: Awaits | Selects},
	Try:      {Name: "try", Needs: FieldNext | FieldElse, Traits: Selects},
	Branch:   {Name: "branch", Needs: FieldCond | FieldNext | FieldElse, Traits: Selects},
	Guard:    {Name: "guard", Needs: FieldCond | FieldNext, Traits: Selects},
	Do:       {Name: "do", Needs: FieldEffect | FieldNext},
	Loop:     {Name: "loop", Needs: FieldNext, Reads: AspectLoops, Changes: AspectLoops},
	Done:     {Name: "done", Traits: Final},
	Yield:    {Name: "yield", Allows: FieldCond, Traits: Final},
	Stuck:    {Name: "stuck", Allows: FieldChooser, Reads: aspectReadable, Traits: Final},
}

// Form returns the description of the operation.
func (op Op) Form() *Form    { return &opForms[op] }
func (op Op) String() string { return nameOf(op) }
func (Op) table() []Form     { return opForms[:] }

// Form returns the description of the rule.
func (op RuleOp) Form() *Form    { return &ruleForms[op] }
func (op RuleOp) String() string { return nameOf(op) }
func (RuleOp) table() []Form     { return ruleForms[:] }

// Form returns the description of the decision.
func (act Act) Form() *Form    { return &actForms[act] }
func (act Act) String() string { return nameOf(act) }
func (Act) table() []Form      { return actForms[:] }

// Form returns the description of the effect.
func (op EffectOp) Form() *Form    { return &effectForms[op] }
func (op EffectOp) String() string { return nameOf(op) }
func (EffectOp) table() []Form     { return effectForms[:] }

// Form returns the description of the node.
func (op NodeOp) Form() *Form    { return &nodeForms[op] }
func (op NodeOp) String() string { return nameOf(op) }
func (NodeOp) table() []Form     { return nodeForms[:] }
