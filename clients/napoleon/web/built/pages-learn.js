import{Board as L}from"./board.js";import{Hand as N}from"./pages-game.js";import{listenToKeyboard as T}from"./pages-game.js";import{listenToPointer as q}from"./pages-game.js";import{rulesButton as K,rulesSection as M}from"./pages-game.js";import{dealPath as O}from"./main.js";import{advance as y}from"./main.js";import{describeRefusal as x}from"./board.js";import{Emitter as S}from"./main.js";import{legalMoves as P,refusal as B}from"./pages-game.js";var w=(l,e)=>y(void 0,{...l,seq:e+1,at:0,kind:"dealt",home:0,moves:e}),c=class extends S{answer;constructor(e,t){super(),this.lesson=e,this.variant=t,this.frame=w(e.board,0),this.legal=P(t,this.frame.piles)}get feed(){return{latest:this.frame}}move(e){let t=!this.answer&&this.lesson.answers.find(h=>h.move===e);return t?([this.answer,this.frame,this.legal]=[t,w(t.board,1),[]],this.emit("change"),!0):this.refuse(this.#e(e))}refuse(e){return this.emit("refused",this.answer?"this step is done. Go on when you are ready":e),!1}#e(e){let t=B(this.variant,this.frame.piles,e);return t?x(this.variant,this.frame,e,t):"a game would allow that, but this step asks for the lit move"}};import{noteOffered as z}from"./main.js";import{html as b,icon as A,link as p,render as E,when as F}from"./main.js";import{announce as $,toast as G}from"./main.js";import{notFound as H,setTitle as I}from"./main.js";import{getKept as R,getVariants as V}from"./main.js";import{parseMove as j}from"./main.js";async function C({root:l,path:e,signal:t}){let[h,{lessons:m}]=await Promise.all([V(),R("lessons")]);t.throwIfAborted();let o=Number(e[1]??1),a=m[o-1];if(!a)throw H("lesson");I(`Learn: ${a.title}`),z();let d=h[a.variant],i=new L(d,t),n=new c(a,d),f=new N(i,n);i.element.classList.add("playable"),q(f,t),T(f,{},t);let u=o===m.length,k=u?O(m[0].variant,"winnable"):`/learn/${o+1}`,g=({title:s},r)=>b`<li aria-current=${r+1===o?"step":"false"}>${p(`/learn/${r+1}`,s)}</li>`;function v(){let{answer:s}=n,r=b`<div class="table lesson">
      <div class="stage">
        <div class="head">
          <div class="title">
            <h1>${a.title}</h1>
            <p class="byline">Step ${o} of ${m.length} · ${d.name}</p>
          </div>
          ${K(d)}
        </div>
        <div class="felt">${i.element}</div>
        <div class="controls">
          <p class="task">${s?[A("check"),s.remark]:a.task}</p>
          <div class="actions">
            ${F(o>1,()=>p(`/learn/${o-1}`,"Back","button"))}
            ${p(k,u?"Play a game":s?"Next":"Skip",s?"button primary":"button")}
          </div>
        </div>
      </div>
      <div class="more">
        <nav aria-label="Lessons">
          <ol>
            ${m.map(g)}
          </ol>
        </nav>
        ${M(d)}
      </div>
    </div>`;E(r,l),i.show(n.frame),f.refresh()}f.on("change",()=>{if(f.held||n.answer)return;let s=a.answers.map(({move:r})=>j(r));i.mark("hinted",s.map(({source:r})=>r),s[0].size),i.mark("target",s.map(({target:r})=>r))}),n.on("refused",s=>G(s,"bad")),n.on("change",()=>{v(),$(n.answer?.remark??""),l.querySelector(".primary").focus({preventScroll:!0})}),v(),$(a.task)}export{C as show};
