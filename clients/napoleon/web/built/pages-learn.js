import{Board as N}from"./board.js";import{Hand as T}from"./pages-game.js";import{listenToKeyboard as q}from"./pages-game.js";import{listenToPointer as E}from"./pages-game.js";import{rulesButton as M,rulesSection as O}from"./pages-game.js";import{dealPath as z}from"./main.js";import{advance as S}from"./board.js";import{describeRefusal as x}from"./board.js";import{Emitter as P}from"./main.js";import{legalMoves as B,refusal as L}from"./pages-game.js";var w=(m,e)=>S(void 0,{...m,seq:e+1,at:0,kind:"dealt",home:0,moves:e}),d=class extends P{answer;constructor(e,t){super(),this.lesson=e,this.variant=t,this.frame=w(e.board,0),this.legal=B(t,this.frame.piles)}get feed(){return{latest:this.frame}}move(e){let t=!this.answer&&this.lesson.answers.find(h=>h.move===e);return t?([this.answer,this.frame,this.legal]=[t,w(t.board,1),[]],this.emit("change"),!0):this.refuse(this.#e(e))}refuse(e){return this.emit("refused",this.answer?"this step is done. Go on when you are ready":e),!1}#e(e){let t=L(this.variant,this.frame.piles,e);return t?x(this.variant,this.frame,e,t):"a game would allow that, but this step asks for the lit move"}};import{noteOffered as G}from"./main.js";import{html as b,icon as H,link as p,render as K,when as R}from"./main.js";import{announce as $,toast as V}from"./main.js";import{setTitle as _}from"./main.js";import{ServerError as j}from"./main.js";import{get as A,getVariants as C}from"./main.js";import{parseMove as D}from"./board.js";var g;async function F({root:m,path:e,signal:t}){let[h,{lessons:i}]=await Promise.all([C(),g??A("lessons",t)]);g={lessons:i};let o=Number(e[1]??1),a=i[o-1];if(!a)throw new j({code:"not_found",message:"there is no such lesson"});_(`Learn: ${a.title}`),G();let c=h[a.variant],l=new N(c,t),n=new d(a,c),f=new T(l,n);l.element.classList.add("playable"),E(f,t),q(f,{},t);let u=o===i.length,k=u?z(i[0].variant,"winnable"):`/learn/${o+1}`,y=({title:r},s)=>b`<li aria-current=${s+1===o?"step":"false"}>${p(`/learn/${s+1}`,r)}</li>`;function v(){let{answer:r}=n,s=b`<div class="table lesson">
      <div class="stage">
        <div class="head">
          <div class="title">
            <h1>${a.title}</h1>
            <p class="byline">Step ${o} of ${i.length} · ${c.name}</p>
          </div>
          ${M(c)}
        </div>
        <div class="felt">${l.element}</div>
        <div class="controls">
          <p class="task">${r?[H("check"),r.remark]:a.task}</p>
          <div class="actions">
            ${R(o>1,()=>p(`/learn/${o-1}`,"Back","button"))}
            ${p(k,u?"Play a game":r?"Next":"Skip",r?"button primary":"button")}
          </div>
        </div>
      </div>
      <div class="more">
        <nav aria-label="Lessons">
          <ol>
            ${i.map(y)}
          </ol>
        </nav>
        ${O(c)}
      </div>
    </div>`;K(s,m),l.show(n.frame),f.refresh()}f.on("change",()=>{if(f.held||n.answer)return;let r=a.answers.map(({move:s})=>D(s));l.mark("hinted",r.map(({source:s})=>s),r[0].size),l.mark("target",r.map(({target:s})=>s))}),n.on("refused",r=>V(r,"bad")),n.on("change",()=>{v(),$(n.answer?.remark??""),m.querySelector(".primary").focus({preventScroll:!0})}),v(),$(a.task)}export{F as show};
