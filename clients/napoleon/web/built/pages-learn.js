import{Board as L}from"./board.js";import{Hand as T}from"./pages-game.js";import{listenToKeyboard as z}from"./pages-game.js";import{listenToPointer as E}from"./pages-game.js";import{rulesButton as M,rulesSection as O}from"./pages-game.js";import{dealPath as G}from"./main.js";import{advance as S,parseMove as x}from"./board.js";import{cardName as N,pileName as P}from"./board.js";import{Emitter as q}from"./main.js";import{sentence as B}from"./main.js";var w=(m,e)=>S(void 0,{...m,seq:e+1,at:0,kind:"dealt",home:0,moves:e}),f=class extends q{answer;request=null;constructor(e,t){super(),this.lesson=e,this.variant=t,this.frame=w(e.board,0),this.legal=e.legal}get feed(){return{latest:this.frame,legal:this.legal}}move(e){let t=!this.answer&&this.lesson.answers.find(c=>c.move===e);return t?([this.answer,this.frame,this.legal]=[t,w(t.board,1),[]],this.emit("change"),!0):this.refuse(this.#e(e))}refuse(e){return this.emit("refused",this.answer?"this step is done. Go on when you are ready":e),!1}#e(e){if(this.legal.includes(e))return"a game would allow that, but this step asks for the lit move";let{source:t,target:c,size:n}=x(e),o=N(this.frame.piles[t].at(-n)??"??"),s=this.lesson.refusals[e]??"try the lit card";return`the ${o} cannot go to ${P(this.variant,c)}. ${B(s)}`}};import{noteOffered as H}from"./main.js";import{parseMove as K}from"./board.js";import{html as $,icon as V,link as p,render as _,when as j}from"./main.js";import{announce as g,toast as A}from"./main.js";import{setTitle as C}from"./main.js";import{ServerError as D}from"./main.js";import{get as F,getVariants as I}from"./main.js";var b;async function J({root:m,path:e,signal:t}){let[c,{lessons:n}]=await Promise.all([I(),b??F("lessons",t)]);b={lessons:n};let o=Number(e[1]??1),s=n[o-1];if(!s)throw new D({code:"not_found",message:"there is no such lesson"});C(`Learn: ${s.title}`),H();let d=c[s.variant],l=new L(d,t),i=new f(s,d),h=new T(l,i);l.element.classList.add("playable"),E(h,t),z(h,{},t);let u=o===n.length,k=u?G(n[0].variant,"winnable"):`/learn/${o+1}`,y=({title:r},a)=>$`<li aria-current=${a+1===o?"step":"false"}>${p(`/learn/${a+1}`,r)}</li>`;function v(){let{answer:r}=i,a=$`<div class="table lesson">
      <div class="stage">
        <div class="head">
          <div class="title">
            <h1>${s.title}</h1>
            <p class="byline">Step ${o} of ${n.length} · ${d.name}</p>
          </div>
          ${M(d)}
        </div>
        <div class="felt">${l.element}</div>
        <div class="controls">
          <p class="task">${r?[V("check"),r.remark]:s.task}</p>
          <div class="actions">
            ${j(o>1,()=>p(`/learn/${o-1}`,"Back","button"))}
            ${p(k,u?"Play a game":r?"Next":"Skip",r?"button primary":"button")}
          </div>
        </div>
      </div>
      <div class="more">
        <nav aria-label="Lessons">
          <ol>
            ${n.map(y)}
          </ol>
        </nav>
        ${O(d)}
      </div>
    </div>`;_(a,m),l.show(i.frame),h.refresh()}h.on("change",()=>{if(h.held||i.answer)return;let r=s.answers.map(({move:a})=>K(a));l.mark("hinted",r.map(({source:a})=>a),r[0].size),l.mark("target",r.map(({target:a})=>a))}),i.on("refused",r=>A(r,"bad")),i.on("change",()=>{v(),g(i.answer?.remark??""),m.querySelector(".primary").focus({preventScroll:!0})}),v(),g(s.task)}export{J as show};
