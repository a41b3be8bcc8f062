import{Board as X}from"./board.js";import{Hand as Z}from"./pages-game.js";import{listenToKeyboard as ee}from"./pages-game.js";import{listenToPointer as te}from"./pages-game.js";import{rulesButton as oe,rulesSection as se}from"./pages-game.js";import{findKept as re,noteAnswer as ie}from"./puzzles-kept.js";import{advance as C,predict as H}from"./main.js";import{describeRefusal as I}from"./board.js";import{Emitter as L}from"./main.js";import{cardsHome as N}from"./main.js";import{legalMoves as q,refusal as R}from"./pages-game.js";var v=class extends L{made=[];closed=!1;constructor({board:e},t){super(),this.variant=t;let r=N(t,e.piles);this.start=C(void 0,{...e,seq:1,at:0,kind:"dealt",home:r,moves:0}),this.frame=this.start}get feed(){return{latest:this.frame}}get legal(){return this.closed?[]:q(this.variant,this.frame.piles)}move(e){let t=R(this.variant,this.frame.piles,e);return t||this.closed?this.refuse(I(this.variant,this.frame,e,t??"")):(this.show([...this.made,e]),this.emit("moved"),!0)}refuse(e){return this.emit("refused",this.closed?"this puzzle is answered. Choose Play from here to go on":e),!1}show(e){this.made=e,this.frame=this.after(e),this.emit("change")}after(e){return e.reduce((t,r)=>H(this.variant,t,"moved",r),this.start)}};import{describeMove as U}from"./board.js";import{sentence as E}from"./main.js";import{button as w,html as S,icon as F,link as G,switcher as J,when as V}from"./main.js";import{announce as Y}from"./main.js";import{navigate as _}from"./main.js";import{newKey as D}from"./main.js";import{asPlayer as Q}from"./main.js";var W="A card is home, but the solver has proved that no moves win from here.";function x({wins:n,traps:e,deal:t,lead_in:r},o,a){let h=d=>JSON.stringify(o.after(d).piles),[u,l]=[n,e].map(d=>d.map(h).includes(h(a))),[m,s]=[u?a:n[0],l?a:e[0]??null];return{solved:u,trapped:l,solution:m,trap:s,change:null,deal:t,lead_in:r,source:null}}var g=class{constructor(e,t,r,o){this.puzzle=e,this.result=t,this.moves=r,this.signal=o,this.shown=t.trapped?"trap":"solution"}get line(){return this.shown==="trap"&&this.result.trap||this.result.solution}get verdict(){let{solved:e,trapped:t,trap:r}=this.result;return e?r?"Solved, and you avoided the trap.":"Solved.":t?"That is the trap.":"Not solved."}get caption(){let{made:e,frame:t,variant:r}=this.moves;return e.length?e.length===this.line.length?this.shown==="trap"?W:"A card is home, and the game can still be won.":E(U(r,e[e.length-1],t.event.cards??[])):`Step through the ${this.shown}.`}go(e){this.moves.show(this.line.slice(0,Math.max(0,e))),Y(this.caption)}async#e(){let{deal:e,lead_in:t}=this.result,r={variant:this.puzzle.variant,deal:e,moves:[...t,...this.moves.made],key:D()};_(`/game/${(await Q("new",r,this.signal)).view.id}`)}controls(){let{solved:e,trap:t,rating:r,change:o}=this.result,a=this.moves.made.length,h=o===null?"not rated":`${o<0?"−":"+"}${Math.abs(o)}`,u=r?`Your rating: ${r.value}${r.provisional?"?":""} (${h}). This puzzle's: ${this.puzzle.rating}.`:"A puzzle that was kept for offline is not rated.",l=m=>{this.shown=m,this.go(0)};return S`<p class="task">
        <strong>${V(e,()=>F("check"))}${this.verdict}</strong> ${this.caption}
        <small>${u}</small>
      </p>
      <div class="actions steps">
        ${w("Step back",()=>this.go(a-1),{icon:"back",class:"icon-only"})}
        ${t?J({solution:"Solution",trap:"Trap"},this.shown,l):S`<span>Solution</span>`}
        ${w("Step forward",()=>this.go(a+1),{icon:"forward",class:"icon-only"})}
      </div>
      <div class="actions">
        ${w("Play from here",()=>this.#e())}
        ${G("/puzzle","Next puzzle","button primary")}
      </div>`}};import{href as ne}from"./main.js";import{copyLinkButton as ae}from"./main.js";import{count as $}from"./main.js";import{button as P,html as T,link as A,render as le,when as B}from"./main.js";import{announce as y,complain as ce,toast as me}from"./main.js";import{setTitle as de}from"./main.js";import{loadStyle as he}from"./main.js";import{connection as b,newKey as ue}from"./main.js";import{get as pe,getVariants as fe}from"./main.js";import{asPlayer as K}from"./main.js";async function ve(n,e){let t=n?pe(`puzzles/${encodeURIComponent(n)}`,e):K("puzzle.next",{},e),o=await Promise.race([t,b.untilAway(e)])?void 0:await re(n);return o?{puzzle:o.puzzle,held:o}:t}async function ge({root:n,path:e,signal:t}){let[r,{puzzle:o,held:a}]=await Promise.all([fe(),ve(e[1],t),he("puzzles")]);t.throwIfAborted();let h=e[1]==="daily"?"Puzzle of the day":"Puzzle",u=`Bring a card home in ${$(o.moves,"move")}, and keep the game winnable.`;de(h);let l=r[o.variant],m=new X(l,t),s=new v(o,l),d=new Z(m,s),c,z=()=>s.closed||s.show(s.made.slice(0,-1));m.element.classList.add("playable"),te(d,t),ee(d,{u:z},t);async function M(i){return a?(await ie(a,i),x(a,s,i)):K("puzzle.answer",{puzzle:o.id,moves:i,key:ue()},t)}async function k(i){s.closed=!0,d.drop(),p();try{c=new g(o,await M(i),s,t)}catch(f){return t.aborted?void 0:(s.closed=!1,i.length&&z(),p(),ce(f))}t.aborted||(e[1]||history.replaceState(history.state,"",ne(`/puzzle/${o.id}`)),c.go(c.result.solved||c.result.trapped?i.length:0),y(`${c.verdict} ${c.caption}`),n.querySelector(".primary").focus({preventScroll:!0}))}function O(){let i=o.moves-s.made.length,f=i===1?"The next move is your answer.":`${$(i,"move")} left.`,j=b.troubled&&!a?"It will be checked when you are back online.":"Checking…";return T`<p class="task">${u} <small>${s.closed?j:f}</small></p>
      <div class="actions">
        ${P("Undo",z,{icon:"undo",disabled:s.closed||!s.made.length})}
        ${P("Give up",()=>k([]),{disabled:s.closed})}
      </div>`}function p(){let i=c?.result.source,f=T`<div class="table lesson puzzle">
      <div class="stage">
        <div class="head">
          <div class="title">
            <h1>${h}</h1>
            <p class="byline">${l.name}</p>
          </div>
          ${oe(l)}
        </div>
        <div class="felt">${m.element}</div>
        <div class="controls">${c?c.controls():O()}</div>
      </div>
      <div class="more">
        <div class="actions">
          ${ae(`/puzzle/${o.id}`)}
          ${B(i,()=>A(`/game/${i?.game}`,"The game it comes from","button"))}
          ${B(e[1]!=="daily",()=>A("/puzzle/daily","Puzzle of the day","button"))}
        </div>
        ${se(l)}
      </div>
    </div>`;le(f,n),m.show(s.frame),d.refresh()}s.on("refused",i=>me(i,"bad")),s.on("change",p),b.on("state",p,t),s.on("moved",()=>{let i=o.moves-s.made.length;i?y(`${$(i,"move")} left.`):k(s.made)}),p(),y(u)}export{ge as show};
