package kernel

import "example.org/rules/interp/internal/source"

// RuleOp is the form of a rule. The comments give its meaning in terms of the fields of Rule.
type RuleOp uint8

// The forms of rules. A rule "can be done" if the whole turn can be completed through it, or
// can come to where chance leaves a player stuck: see chance.go.
const (
	RulePick      RuleOp = iota // ask for the decision Pick
	RuleDo                      // carry out Effect
	RuleRequire                 // go on only if Cond holds; Phrase says why not
	RuleThen                    // all of Parts, in order; none does nothing
	RuleAnyOf                   // one of Parts, chosen by its first decision, which comes before any effect
	RuleFirstOf                 // the first of Parts that can be done; Phrase says why a later one is refused
	RuleIf                      // Parts[0] if Cond holds, else Parts[1]
	RuleWhile                   // Parts[0], again and again while Cond holds
	RuleRepeat                  // Parts[0], again and again while it can be done; Phrase says why one may not stop
	RuleMayRepeat               // Parts[0], as often as the chooser likes, possibly never
	RuleOptional                // Parts[0], if the chooser likes
	RuleMost                    // Parts[0], in a way that makes the number Cond greatest after it; Phrase says so
	RuleOnly                    // Parts[0], with its first decision kept within the sets Pick.Origin and Pick.Target, either may be nil

	numRuleOps = iota
)

// Rule is a turn, or a part of one. Rules are immutable and may be shared.
type Rule struct {
	Op      RuleOp
	Parts   []*Rule
	Cond    *Expr
	Pick    *Pick
	Effect  *Effect
	Chooser int     // who decides to stop, in RuleMayRepeat and RuleOptional; Chance for a condition of chance's own
	Secret  *Secret // of that decision to stop, or nil
	Phrase  string
	Source  *source.Place
}

// Act is the sort of a decision, which settles how it is written.
type Act uint8

// The sorts of decisions.
const (
	ActMove   Act = iota // a1-a2; a1xa3 if Captures or it lands on a piece: see Game.Captures
	ActPlace             // @c3, or Label@c3
	ActRemove            // xd2
	ActPoint             // Label=c1
	ActNamed             // Label, or Label=Value
	ActBecome            // =Label, joined to the action before it
	ActStop              // nothing; a turn with nothing else is written pass

	numActs = iota
)

// Pick is a decision. It changes nothing but the origin and the target, which the effects after it use.
//
// A move sets both: any point of Origin, then any point of Target, in which OpOrigin is that point while
// OpTarget is still the earlier one. A placement, removal or point sets the target and clears the origin.
// The others leave both as they are.
//
// Where several options offer decisions that are written alike, one decision stands for all that can be done,
// and the turn may go on as any of them does. If they are alike to the end of the turn, the first counts.
type Pick struct {
	Act            Act
	Origin, Target *Expr
	Captures       bool
	Label, Value   string
	Chooser        int     // a player, or Chance
	Weight         int     // how likely Chance is to choose each of its decisions; 0 counts as 1
	Secret         *Secret // nil if all may see it
}

// HasTarget reports whether the decision chooses a point.
func (p *Pick) HasTarget() bool { return p.Act.Form().Uses(FieldTarget) }

// HasOrigin reports whether the decision also chooses a point to start from.
func (p *Pick) HasOrigin() bool { return p.Act.Form().Uses(FieldOrigin) }

// EffectOp is the form of an effect. The comments give its meaning in terms of the fields of Effect.
type EffectOp uint8

// The forms of effects. An effect's expressions are all evaluated before it changes anything.
const (
	EffectMove     EffectOp = iota // what stands on the one point of From goes to the one of At, with its variables; nothing if either set is empty
	EffectPut                      // Piece stands on every point of At; a piece that it replaces hands on its variables
	EffectClear                    // the points of At are emptied, and their pieces' variables go back to Start
	EffectAssign                   // Var becomes Value; on every point of At if it has a number for each point
	EffectAdd                      // like EffectAssign, but the number Var grows by Value
	EffectGiveTurn                 // Player has the next turn
	EffectCall                     // Func changes the state; it is given the first point of At, if there is an At

	EffectPutOnTop  // Piece is added to the top of the stack on every point of At
	EffectPutUnder  // like EffectPutOnTop, but to the bottom
	EffectTakeTop   // the top Value pieces, or as many as there are, leave every point of At
	EffectMoveOnTop // the top Value pieces of the one point of From go, in their order, on top of the one of At; nothing if either set is empty
	EffectMoveUnder // like EffectMoveOnTop, but to the bottom

	numEffectOps = iota
)

// Moves reports whether the effect takes pieces from one point to another.
func (op EffectOp) Moves() bool { return op.Form().Uses(FieldFrom) }

// GoesUnder reports whether the effect adds pieces to the bottom of a stack.
func (op EffectOp) GoesUnder() bool { return op == EffectPutUnder || op == EffectMoveUnder }

// Effect is a change to a state.
type Effect struct {
	Op       EffectOp
	From, At *Expr
	Piece    int
	Var      *Var
	Value    *Expr
	Player   int
	Func     *Func
	Source   *source.Place
}

// ChangesPosition reports whether the effect can change more than who is next and a variable of the turn.
func (e *Effect) ChangesPosition() bool {
	changes := e.Op.Form().Changes &^ AspectNext
	if e.Var != nil && e.Var.Life == TurnOnly {
		changes &^= AspectVar
	}
	return changes != 0
}
